import type { ASTNodeUnion } from 'py-ast';
import type { WrittenText } from '../language';
import { stringOf, type Text } from '../traced';
import { readAsAnthropic } from './docstring/anthropic';
import { readAsFastMcp } from './docstring/griffe';
import { readAsLangChain } from './docstring/langchain';
import { cleanDoc, dedent, trimmed } from './docstring/text';
import { isString, readString, stringIn } from './literal';
import { docstringOf } from './run/definitions';
import { childrenOf, indentAt, type Script } from './script';

const DEEPEST = 400;

/** Every string in a script, in each form that a framework may have given it. */
export function writtenTexts(script: Script): WrittenText[] {
  const found: WrittenText[] = [];
  const docstrings = new Set<unknown>();

  function add(texts: readonly (Text | undefined)[], context: readonly string[]): void {
    const distinct = new Map(texts.toReversed().flatMap((text) => (text ? [[stringOf(text), text] as const] : [])));
    for (const text of distinct.values()) found.push({ text, context });
  }

  function addString(text: Text, node: ASTNodeUnion, context: readonly string[]): void {
    const isDocstring = docstrings.has(node);
    if (!isDocstring && !/^\s|\s$|\n/.test(stringOf(text))) return add([text], context);
    const doc = cleanDoc(text, isDocstring ? indentAt(script, script.startOf(node)) : '');
    const readings = isDocstring ? [readAsFastMcp(doc), readAsAnthropic(doc), readAsLangChain(doc)] : [];
    const forms = [doc, text, trimmed(text), dedent(text), trimmed(dedent(text))];
    add([...forms, ...readings.map(({ description }) => description)], context);
    for (const name of new Set(readings.flatMap(({ parameters }) => [...parameters.keys()]))) {
      const texts = readings.flatMap(({ parameters }) => parameters.get(name) ?? []);
      // Each parameter is a place of its own, though they share a literal.
      const start = text.span.start + (texts[0]?.pieces[0]?.from?.index ?? 0);
      add(
        texts.map((each) => ({ ...each, span: { ...each.span, start } })),
        [name, ...context],
      );
    }
  }

  function visit(node: ASTNodeUnion, outer: readonly string[], depth: number): void {
    if (node.nodeType === 'JoinedStr' || (node.nodeType === 'Constant' && isString(node))) {
      const doubt = { span: script.spanOf(node), reason: 'This is filled in when the program runs.' };
      const text = readString(script, node, () => [{ value: '', doubt }]);
      const hasHoles = text.pieces.some((piece) => piece.doubt);
      if (hasHoles) {
        add(
          text.pieces.map((piece) => piece.from && { ...text, span: piece.from.literal.span, pieces: [piece] }),
          outer,
        );
      } else addString(text, node, outer);
      return;
    }
    if (depth > DEEPEST) return;
    const names = namesOf(node);
    const context = names.length > 0 ? [...names, ...outer] : outer;
    if (node.nodeType.endsWith('Def') && 'body' in node && Array.isArray(node.body)) {
      docstrings.add(docstringOf(node.body));
    }
    const keys = keysOfChildren(node);
    for (const child of childrenOf(node)) {
      const key = keys.get(child);
      visit(child, key === undefined ? context : [key, ...context], depth + 1);
    }
  }

  for (const node of script.body) visit(node, [], 0);
  return found;
}

/** The names that all of a node stands under. */
function namesOf(node: ASTNodeUnion): string[] {
  switch (node.nodeType) {
    case 'FunctionDef':
    case 'AsyncFunctionDef':
    case 'ClassDef':
      return [node.name, ...node.decorator_list.flatMap(namesOf)];
    case 'Call':
      return [node.args[0], node.keywords.find(({ arg }) => arg === 'name')?.value].flatMap(
        (each) => stringIn(each) ?? [],
      );
    case 'Dict':
      return node.keys.flatMap((key, index) => (stringIn(key) === 'name' ? (stringIn(node.values[index]) ?? []) : []));
    case 'Arg':
    case 'Keyword':
      return node.arg ? [node.arg] : [];
    case 'Assign':
    case 'AnnAssign':
      return ('targets' in node ? node.targets : [node.target]).flatMap((each) =>
        each.nodeType === 'Name' ? each.id : [],
      );
    default:
      return [];
  }
}

/** The key of each value in a dict, and the parameter of each default. */
function keysOfChildren(node: ASTNodeUnion): Map<unknown, string | undefined> {
  if (node.nodeType === 'Dict') return new Map(node.values.map((value, index) => [value, stringIn(node.keys[index])]));
  if (node.nodeType !== 'Arguments') return new Map();
  const positional = [...node.posonlyargs, ...node.args];
  return new Map<unknown, string | undefined>([
    ...node.defaults.map((value, index) => [value, positional.at(index - node.defaults.length)?.arg] as const),
    ...node.kw_defaults.map((value, index) => [value, node.kwonlyargs[index]?.arg] as const),
  ]);
}
