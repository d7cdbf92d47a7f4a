import { type ParseError, type ParserPlugin, parse } from '@babel/parser';
import type { Node } from '@babel/types';
import type { Doubt } from '../traced';

const WRAPPERS = /^(Parenthesized|TSAs|TSSatisfies|TSNonNull|TSInstantiation|Await)Expression$|^TSTypeAssertion$/;
/** At the start of a statement a brace would open a block, and a key would be a label. */
const STARTS_AS_DATA = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(\{|["']?tools["']?\s*:\s*[[{])/;

/** The statements of a file, or why it has none. A bare object, as people paste it, is one expression statement. */
export function parseFile(file: string, text: string): readonly Node[] | Doubt {
  const opening = STARTS_AS_DATA.exec(text.slice(0, 10_000))?.[1];
  const [before, after] = opening === '{' ? ['_=', ''] : opening ? ['_={', '\n}'] : ['', ''];
  const plugins: ParserPlugin[] = ['typescript', 'decorators-legacy'];
  // In a .ts file, an angle bracket may start a cast.
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  try {
    const { program } = parse(before + text + after, {
      sourceType: 'unambiguous',
      plugins,
      startIndex: -before.length,
      startColumn: -before.length,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowUndeclaredExports: true,
      createParenthesizedExpressions: true,
      attachComment: false,
    });
    return program.body;
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const { pos = 0, message } = error as Partial<ParseError> & Error;
    const start = Math.max(0, Math.min(pos, text.length));
    const cause = error instanceof RangeError ? 'It is nested too deeply' : message.replace(/\.? \(\d+:-?\d+\)$/, '');
    const reason =
      start >= text.trimEnd().length
        ? 'The code ends here, unfinished. It may have been cut off.'
        : `This does not parse. ${cause}.`;
    return { span: { file, start, end: start }, reason, isBroken: true };
  }
}

/** An expression without the brackets, casts and `await` that leave its value as it is. */
export function bare(node: Node): Node {
  if (
    node.type === 'SequenceExpression' &&
    node.expressions.length === 2 &&
    node.expressions[0]?.type === 'NumericLiteral'
  ) {
    return bare(node.expressions[1] ?? node);
  }
  if (!WRAPPERS.test(node.type)) return node;
  return bare(node.type === 'AwaitExpression' ? node.argument : (node as { expression: Node }).expression);
}

/** The name that an identifier, a key or a member's property spells out. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'PrivateName') return `#${node.id.name}`;
  return node?.type === 'StringLiteral' || node?.type === 'NumericLiteral' ? String(node.value) : undefined;
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((child): child is Node => typeof child?.type === 'string');
}

/** The operands of `a + b + c`, found without recursion, since a long text may have thousands. */
export function operandsOf(node: Node): Node[] {
  const operands: Node[] = [];
  let rest = node;
  for (; rest.type === 'BinaryExpression' && rest.operator === '+'; rest = rest.left) operands.push(rest.right);
  return [rest, ...operands.reverse()];
}

/** The variables that a pattern declares. */
export function namesIn(target: Node | null): string[] {
  if (target?.type === 'Identifier') return [target.name];
  if (target?.type === 'ObjectPattern') return target.properties.flatMap(namesIn);
  if (target?.type === 'ArrayPattern') return target.elements.flatMap(namesIn);
  if (target?.type === 'ObjectProperty') return namesIn(target.value);
  if (target?.type === 'AssignmentPattern') return namesIn(target.left);
  return target?.type === 'RestElement' ? namesIn(target.argument) : [];
}
