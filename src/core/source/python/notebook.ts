import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import type { Doubt } from '../traced';
import { type Code, parseScript, plainCode, type Script } from './script';

interface Cell {
  readonly text: string;
  /** For each character, its offset in the notebook. */
  readonly offsets: readonly number[];
}

/** Reads a notebook's code cells as one script. A cell that is not Python is left out, so that the rest are read. */
export function parseNotebook(file: string, json: string): Script {
  const nodes = cellNodes(json);
  if (!nodes) {
    const faults = [
      { span: { file, start: 0, end: 0 }, reason: 'This is not a notebook: it has no list of cells.', isBroken: true },
    ];
    return { ...parseScript(plainCode(file, '')), faults };
  }
  const cells = nodes.flatMap((node) => cellOf(node, json));
  const whole = parseScript(codeOf(file, json, cells));
  if (whole.faults.length === 0) return whole;

  const faults: Doubt[] = [];
  const sound = cells.filter((cell) => {
    const alone = parseScript(codeOf(file, json, [cell]));
    if (/tool|input_?schema/i.test(cell.text)) faults.push(...alone.faults);
    return alone.faults.length === 0 && !/^\s*[ \t][^\s#]/.test(cell.text);
  });
  const rest = parseScript(codeOf(file, json, sound));
  return { ...rest, faults: [...faults, ...rest.faults] };
}

function cellNodes(json: string): Node[] | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(json.replace(/^\uFEFF/, ' '), errors);
    return tree && errors.length === 0 ? findNodeAtLocation(tree, ['cells'])?.children : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function cellOf(cell: Node, json: string): Cell[] {
  const source = findNodeAtLocation(cell, ['source']);
  if (!source || findNodeAtLocation(cell, ['cell_type'])?.value !== 'code') return [];
  const strings = (source.children ?? [source]).filter(({ type }) => type === 'string');
  const last = strings.at(-1);
  const text = strings.map(({ value }) => String(value)).join('');
  if (!last || /^\s*%%(?!time|capture|writefile\s+\S+\.py)/.test(text)) return [];
  const offsets = strings.flatMap(({ offset, length }) =>
    Array.from(
      json.slice(offset + 1, offset + length - 1).matchAll(/\\u.{4}|\\?./gs),
      ({ index }) => offset + 1 + index,
    ),
  );
  return [{ text: `${withoutMagics(text)}\n`, offsets: [...offsets, last.offset + last.length - 1] }];
}

/** Turns IPython's own lines into comments of the same length. Those within triple quotes are text. */
function withoutMagics(text: string): string {
  return text.replace(/("""|''')[^]*?\1|^([ \t]*)[%!](?=%?[a-z])/gm, (all, quotes?: string, indent = '') =>
    quotes ? all : `${indent}#`,
  );
}

function codeOf(file: string, json: string, cells: readonly Cell[]): Code {
  const offsets = cells.flatMap((cell) => cell.offsets);
  const at = (offset: number): number => offsets[offset] ?? offsets.at(-1) ?? 0;
  return {
    file,
    text: cells.map(({ text }) => text).join(''),
    span: (start, end) => ({ file, start: at(start), end: at(end) }),
    edit(start, end, content) {
      // Jupyter keeps each line of a cell as a string on a line of its own.
      const lineStart = json.lastIndexOf('\n', at(start));
      const lead = /^\n[ \t]*"(?!source":)/.exec(json.slice(lineStart, at(start)))?.[0];
      const seam = lead ? `\\n",${json[lineStart - 1] === '\r' ? '\r' : ''}${lead}` : '\\n';
      const lines = content.split('\n').map((line) => JSON.stringify(line).slice(1, -1));
      return { file, start: at(start), end: at(end), content: lines.join(seam) };
    },
  };
}
