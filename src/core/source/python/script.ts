import { type ASTNode, type ASTNodeUnion, parse, type StmtNode } from 'py-ast';
import type { FileEdit, Span } from '../project';
import type { Doubt } from '../traced';

export type Statement<Type extends StmtNode['nodeType']> = Extract<StmtNode, { nodeType: Type }>;

/** Python code, and where it lies in its file: a notebook holds it in JSON strings. */
export interface Code {
  readonly file: string;
  readonly text: string;
  span(start: number, end: number): Span;
  edit(start: number, end: number, content: string): FileEdit;
}

export interface Script extends Code {
  readonly body: readonly StmtNode[];
  /** Why some or all of the code is not in `body`. */
  readonly faults: readonly Doubt[];
  readonly lineEnd: string;
  startOf(node: ASTNode): number;
  endOf(node: ASTNode): number;
  spanOf(node: ASTNode): Span;
  sourceOf(node: ASTNode): string;
}

/** A node, and the script that it is in. */
export interface Site<Node extends ASTNode = ASTNode> {
  readonly script: Script;
  readonly node: Node;
}

const MOST_CHARACTERS = 4_000_000;

export function plainCode(file: string, text: string): Code {
  return {
    file,
    // Python takes a lone carriage return for a line break, and the parser does not.
    text: text.replaceAll(/\r(?!\n)/g, '\n'),
    span: (start, end) => ({ file, start, end }),
    edit: (start, end, content) => ({ file, start, end, content }),
  };
}

export function parseScript(code: Code): Script {
  const { text } = code;
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  // A pasted method is indented, which Python allows only in a block.
  const opener = /^[ \t]/.test(/^[ \t]*[^\s#]/m.exec(text.slice(bom))?.[0] ?? '') ? 'if True:\n' : '';
  const offsetAt = offsetsIn(text, bom, opener ? 1 : 0);
  const startOf = (node: ASTNode): number => offsetAt(node.lineno, node.col_offset);
  const endOf = (node: ASTNode): number => offsetAt(node.end_lineno, node.end_col_offset);
  const faults: Doubt[] = [];
  let body: readonly StmtNode[] = [];
  try {
    if (text.length > MOST_CHARACTERS) throw new Error('it is longer than 4 million characters');
    body = parse(opener + text.slice(bom)).body;
    if (opener && body.length === 1 && body[0]?.nodeType === 'If') body = body[0].body;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const at =
      'lineno' in error && 'col_offset' in error ? offsetAt(Number(error.lineno), Number(error.col_offset)) : 0;
    const cause = error instanceof RangeError ? 'it is nested too deeply' : error.message.replace(/ at line .*/s, '');
    faults.push({ span: code.span(at, at), reason: `This cannot be read as Python: ${cause}.`, isBroken: true });
  }
  return {
    ...code,
    body,
    faults,
    lineEnd: text.includes('\r\n') ? '\r\n' : '\n',
    startOf,
    endOf,
    spanOf: (node) => code.span(startOf(node), endOf(node)),
    sourceOf: (node) => text.slice(startOf(node), endOf(node)),
  };
}

/** The parser counts columns in UTF-8 bytes, as CPython does. */
function offsetsIn(text: string, first: number, addedLines: number): (line?: number, column?: number) => number {
  const starts = [first];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const wideLines = new Map<number, readonly number[] | undefined>();
  return (line = 1, column = 0) => {
    const index = Math.max(0, line - 1 - addedLines);
    const start = starts[index] ?? text.length;
    if (!wideLines.has(index)) wideLines.set(index, unitsByByte(text.slice(start, starts[index + 1])));
    return Math.min(text.length, start + (wideLines.get(index)?.[column] ?? column));
  };
}

function unitsByByte(line: string): number[] | undefined {
  if (!/\P{ASCII}/u.test(line)) return undefined;
  const units: number[] = [];
  let unit = 0;
  for (const character of line) {
    const point = character.codePointAt(0) ?? 0;
    const bytes = 1 + [0x7f, 0x7ff, 0xffff].filter((limit) => point > limit).length;
    for (let byte = 0; byte < bytes; byte++) units.push(unit);
    unit += character.length;
  }
  return [...units, unit];
}

/** The white space that starts the line of an offset. */
export function indentAt({ text }: Code, offset: number): string {
  const margin = /[ \t]*/y;
  margin.lastIndex = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return margin.exec(text)?.[0] ?? '';
}

export function startsLine(code: Code, offset: number): boolean {
  const before = offset - indentAt(code, offset).length;
  return before === 0 || code.text[before - 1] === '\n';
}

/** A short quotation of some code, for a message. */
export function quoted({ script, node }: Site): string {
  const start = script.startOf(node);
  const source = script.text.slice(start, Math.min(script.endOf(node), start + 200)).replace(/\s+/g, ' ');
  return `\`${source.length > 50 ? `${source.slice(0, 49)}…` : source}\``;
}

export function childrenOf(node: ASTNode): ASTNodeUnion[] {
  const children: ASTNodeUnion[] = [];
  if (node.nodeType === 'Name' || node.nodeType === 'Constant') return children;
  for (const member of Object.values(node)) {
    if (isNode(member)) children.push(member);
    else if (Array.isArray(member)) for (const item of member) if (isNode(item)) children.push(item);
  }
  return children;
}

function isNode(value: unknown): value is ASTNodeUnion {
  return typeof value === 'object' && value !== null && 'nodeType' in value;
}
