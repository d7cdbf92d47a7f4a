import type { Arg, ExprNode } from 'py-ast';
import { spliced } from '../../../document/splice';
import type { FileEdit } from '../../project';
import { sliceText } from '../../text';
import { type Change, type Refusal, stringOf, type Text, type Writer } from '../../traced';
import { isString, stringCode } from '../literal';
import type { Arguments, Func } from '../run/values';
import { indentAt, type Site, type Statement, startsLine } from '../script';
import { addArgument, importing, insertion, stringFor } from './code';

type Outcome = readonly FileEdit[] | Refusal | undefined;

/** A writer that only gives a description to something that has none. */
function describing(write: (words: string) => Outcome): Writer {
  return ({ path, value }: Change) =>
    path.length === 1 && path[0] === 'description' && typeof value === 'string' ? write(value) : undefined;
}

/** Describes a parameter or a class's field: in its own `Field`, else by `otherwise`, else in a new `Field`. */
export function describeField(
  { script, node }: Site<Arg | Statement<'AnnAssign'>>,
  calls: readonly Arguments[],
  { fallback, otherwise }: { fallback?: ExprNode; otherwise?: (words: string) => Outcome } = {},
): Writer {
  const [start, end] = [script.startOf(node), script.endOf(fallback ?? node)];
  // A `Field` in an alias is shared with whatever else uses the alias.
  const own = calls.findLast(
    ({ site }) => site?.script === script && script.startOf(site.node) >= start && script.endOf(site.node) <= end,
  );
  return describing((words) => {
    const code = `description=${stringFor(script, words)}`;
    if (own?.site && !own.named.has('description')) return addArgument(own.site, code);
    const outcome = otherwise?.(words);
    if (outcome && !('reason' in outcome)) return outcome;
    const edits = node.annotation && annotated({ script, node: node.annotation }, `Field(${code})`);
    const imports = importing(script, 'pydantic', 'Field');
    if (edits && imports) return [...imports, ...edits];
    const reason = node.annotation
      ? 'This type is quoted, or the file has another meaning for `Field` or `Annotated`.'
      : 'This needs a type before it can be described.';
    const type = node.annotation ? script.sourceOf(node.annotation) : 'str';
    return { span: script.spanOf(node), reason, code: `Annotated[${type}, Field(${code})]` };
  });
}

/** Describes a type with a bare string, as the Agent SDK reads it. */
export function annotate(site: Site<ExprNode>): Writer {
  return describing((words) => annotated(site, stringFor(site.script, words)));
}

function annotated({ script, node }: Site<ExprNode>, note: string): FileEdit[] | undefined {
  // Inside `Annotated`, the MCP SDK no longer finds what a quoted type names.
  if (isString(node)) return undefined;
  const outer = node.nodeType === 'Subscript' ? script.sourceOf(node.value) : '';
  if (node.nodeType === 'Subscript' && /(?:^|\.)(?:Not)?Required$/.test(outer)) {
    return annotated({ script, node: node.slice }, note);
  }
  const last = node.nodeType === 'Subscript' && node.slice.nodeType === 'Tuple' ? node.slice.elts.at(-1) : undefined;
  if (last && /(?:^|\.)Annotated$/.test(outer)) return [insertion(script, script.endOf(last), `, ${note}`)];
  const imports = importing(script, 'typing', 'Annotated');
  const [start, end] = [script.startOf(node), script.endOf(node)];
  return imports && [...imports, insertion(script, start, 'Annotated['), insertion(script, end, `, ${note}]`)];
}

/** Adds a line to a cleaned docstring's `Args:`, if it has that section. */
export function documentParameter(doc: Text, name: string, words: string): Outcome {
  const value = stringOf(doc);
  const section = /^(?:Args|Arguments|Parameters|Params):\n( +)\S.*(?:\n+ +\S.*)*/m.exec(value);
  if (
    !section ||
    new RegExp(`^ +${name}\\b[^:\n]*:`, 'm').test(section[0]) ||
    words !== words.trim() ||
    words.includes('\n')
  ) {
    return undefined;
  }
  const end = section.index + section[0].length;
  const { from, indent = '' } = sliceText(doc, end - 1, end).pieces[0] ?? {};
  if (!from) return undefined;
  const { literal, index } = from;
  // It goes after the line break, clear of an edit to the end of the entry before it.
  const lineEnd = literal.value.indexOf('\n', index);
  const line = `${indent}${section[1]}${name}: ${words}`;
  const [at, content] = lineEnd < 0 ? [index + 1, `\n${line}`] : [lineEnd + 1, `${line}\n`];
  const splices = literal.rewrite(spliced(literal.value, [{ start: at, end: at, content }]));
  return splices?.map((splice) => ({ ...splice, file: literal.span.file }));
}

/** Describes a function that has no description: with a docstring if that will be read as it is, else in the call. */
export function describeFunction({ node, scope: { script } }: Func, options: Arguments, hasDoc: boolean): Writer {
  return describing((words) => {
    const first = node.nodeType === 'Lambda' ? undefined : node.body[0];
    const start = first && script.startOf(first);
    const isOneLine = words === words.trim() && !words.includes('\n');
    const canDocument = first && !('decorator_list' in first && first.decorator_list.length > 0) && !hasDoc;
    const isOwnCall = options.site?.script === script && !options.named.has('description');
    if (start !== undefined && canDocument && startsLine(script, start) && (isOneLine || !isOwnCall)) {
      const indent = indentAt(script, start);
      const docstring = stringCode(words, '"""', script.lineEnd + indent).replace(/^[ \t]+(?=\r?$)/gm, '');
      // A comment before the first statement is about that statement.
      const comments =
        /(?:^[ \t]*#.*\r?\n)*[ \t]*$(?![^])/m.exec(script.text.slice(script.startOf(node), start))?.[0] ?? indent;
      return [insertion(script, start - comments.length, indent + docstring + script.lineEnd)];
    }
    const code = `description=${stringFor(script, words)}`;
    if (options.site && isOwnCall) return addArgument(options.site, code);
    return { span: options.span, reason: 'There is no safe place here for a description.', code };
  });
}
