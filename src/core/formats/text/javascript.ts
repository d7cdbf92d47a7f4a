import { type ParseError, parse } from '@babel/parser';
import type { Node } from '@babel/types';
import { JAVASCRIPT, PYTHON } from '../../document/notation';
import { refuseChanges } from './changes';
import { chooseLiterals } from './choose';
import { checkDensity, fromItems, type Item } from './items';
import { literalReader, startOf } from './literal';
import { joinParts, type Parsed, parseAt, TextFault, type Wanted } from './source';
import { survey } from './survey';

/** A literal that cannot be read is passed over, as most of a script is, unless it seems to hold tools. */
const HOLDS_TOOLS = /\b(input_?schema|parameters)["']?\s*:/i;

const CUT_OFF = 'The code ends here, unfinished. It may have been cut off.';

/** Reads the object and array literals in JavaScript or TypeScript. Nothing is run. */
export function parseJavaScript(text: string, isWanted: Wanted): Parsed {
  checkDensity(text, 'JavaScript');
  // At the start of a statement a brace would open a block, and a key would be a label.
  const [before, after] = wrappingFor(text);
  return parseAt(-before.length, () => readScript(before + text + after, isWanted));
}

function wrappingFor(text: string): [string, string] {
  const start = withoutLeadingComments(text);
  if (start.startsWith('{')) return ['_=', ''];
  return /^["']?tools["']?\s*:\s*\[/.test(start) ? ['_={', '\n}'] : ['', ''];
}

export function withoutLeadingComments(text: string): string {
  const comment = /\s*((\/\/|#).*|\/\*[\s\S]*?\*\/)/y;
  let start = 0;
  while (comment.test(text)) start = comment.lastIndex;
  return text.slice(start).trimStart();
}

function readScript(text: string, isWanted: Wanted): Parsed {
  const script = survey(parseProgram(text));
  const read = literalReader(text, script);
  const toolLists = new Set(
    script.bindings.flatMap(({ name, values }) => (/tools$/i.test(name) ? values.map((value) => value?.start) : [])),
  );
  const found: Item[] = [];
  const faults: TextFault[] = [];

  function take(literal: Node): void {
    try {
      found.push(read(literal));
    } catch (error) {
      if (!(error instanceof TextFault)) throw error;
      // A request whose messages are computed still has tools that can be read.
      const tools = toolsMember(literal);
      // Tools that a function is passed are read where they are written.
      if (tools && !script.bindingOf(tools)?.isParameter) {
        toolLists.add(startOf(tools));
        return take(tools);
      }
      if (HOLDS_TOOLS.test(text.slice(startOf(literal), literal.end ?? 0)) || toolLists.has(startOf(literal))) {
        throw error;
      }
      faults.push(error);
    }
  }
  for (const literal of script.literals) take(literal);

  const { outermost, wanted } = chooseLiterals(found, isWanted);
  refuseChanges(wanted, script, read);
  if (wanted.length === 0 && faults[0]) throw faults[0];
  if (outermost.length === 0) throw new TextFault('This code has no object or array literal to read.', 0);
  const notation = script.mayBePython && !/\bmodule\.exports\b/.test(text) ? PYTHON : JAVASCRIPT;
  const parts = fromItems(wanted.length > 0 ? wanted : outermost, text, 'JavaScript', notation);
  return joinParts(parts, 'JavaScript');
}

function parseProgram(text: string): Node {
  try {
    return parse(text, {
      sourceType: 'module',
      plugins: ['typescript'],
      allowReturnOutsideFunction: true,
      attachComment: false,
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { pos, message } = error as ParseError;
    const isCutOff = pos >= text.trimEnd().length;
    throw new TextFault(isCutOff ? CUT_OFF : explain(message.replace(/\.? \(\d+:\d+\)$/, '')), pos);
  }
}

function explain(reason: string): string {
  return `This is not JSON, nor valid JavaScript: ${reason}.`;
}

function toolsMember(literal: Node): Node | undefined {
  if (literal.type !== 'ObjectExpression') return undefined;
  for (const property of literal.properties) {
    if (property.type !== 'ObjectProperty') continue;
    const { key, value } = property;
    const name = key.type === 'StringLiteral' ? key.value : key.type === 'Identifier' && key.name;
    if (name === 'tools') return value;
  }
  return undefined;
}
