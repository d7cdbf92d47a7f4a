import type { ASTNode, Call } from 'py-ast';
import type { FileEdit } from '../../project';
import { stringCode } from '../literal';
import { indentAt, type Script, type Site, startsLine } from '../script';

export function insertion(script: Script, at: number, content: string): FileEdit {
  return script.edit(at, at, content);
}

/** A string in the quotes that the file mostly uses. */
export function stringFor({ text }: Script, value: string): string {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return stringCode(value, count(/[=([] ?'(?!'')/g) > count(/[=([] ?"(?!"")/g) ? "'" : '"');
}

const TRIVIA = /(?:\s|#.*|\\\r?\n)*/y;

export function afterTrivia(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  TRIVIA.test(text);
  return TRIVIA.lastIndex;
}

/** Where a node ends, with the parentheses around it, which the parser leaves out. `limit` is its container's bracket. */
export function outerEnd(script: Script, node: ASTNode, limit: number): number {
  let end = script.endOf(node);
  for (let next = afterTrivia(script.text, end); next < limit && script.text[next] === ')'; ) {
    end = next + 1;
    next = afterTrivia(script.text, end);
  }
  return end;
}

/** Adds an argument at the end of a call, on a line of its own if the last one has one. */
export function addArgument({ script, node }: Site<Call>, code: string): FileEdit[] {
  const { text } = script;
  const close = script.endOf(node) - 1;
  const last = [...node.args, ...node.keywords].toSorted((a, b) => script.startOf(a) - script.startOf(b)).at(-1);
  if (!last) return [insertion(script, close, code)];
  const end = outerEnd(script, last.nodeType === 'Keyword' ? last.value : last, close);
  const start = script.startOf(last);
  const comma = afterTrivia(text, end);
  if (!startsLine(script, start) || text[comma] !== ',') {
    const gap = startsLine(script, start) ? script.lineEnd + indentAt(script, start) : ' ';
    return [insertion(script, end, `,${gap}${code}`)];
  }
  const rest = /^[ \t]*(?:#.*)?(?=\r?\n)/.exec(text.slice(comma + 1, close))?.[0] ?? '';
  return [insertion(script, comma + 1 + rest.length, `${script.lineEnd}${indentAt(script, start)}${code},`)];
}

/** Imports a name, unless the file has it. Undefined if the file uses the name for something else. */
export function importing(script: Script, module: string, name: string): FileEdit[] | undefined {
  const imports = script.body.filter((node) => node.nodeType === 'ImportFrom' || node.nodeType === 'Import');
  const from = imports.filter((node) => node.nodeType === 'ImportFrom');
  const has = from.find(({ names }) => names.some((each) => (each.asname ?? each.name) === name));
  if (has) return has.module?.startsWith(module) ? [] : undefined;

  const first = script.body.find(
    (node) => node.nodeType !== 'Expr' && !(node.nodeType === 'ImportFrom' && node.module === '__future__'),
  );
  const firstOther = script.body.find((node) => !['Import', 'ImportFrom', 'Expr'].includes(node.nodeType));
  const leading = imports.filter((node) => !firstOther || script.startOf(node) < script.startOf(firstOther));
  const sibling = leading.find((node) => node.nodeType === 'ImportFrom' && node.module === module && !node.level);
  const names = sibling?.names.filter((each) => each.name !== '*') ?? [];
  const next = names.find((each) => each.name > name) ?? names.at(-1);
  if (next) {
    const start = script.startOf(next);
    const gap = startsLine(script, start) ? script.lineEnd + indentAt(script, start) : ' ';
    return [
      next.name > name
        ? insertion(script, start, `${name},${gap}`)
        : insertion(script, script.endOf(next), `,${gap}${name}`),
    ];
  }
  const statement = `from ${module} import ${name}`;
  const last = leading.at(-1);
  if (last) {
    const end = script.endOf(last);
    const rest = /^[^\r\n]*/.exec(script.text.slice(end, end + 500))?.[0] ?? '';
    return [insertion(script, end + rest.length, script.lineEnd + statement)];
  }
  const decorator = first && 'decorator_list' in first ? first.decorator_list[0] : undefined;
  const start = decorator ? script.text.lastIndexOf('@', script.startOf(decorator)) : first && script.startOf(first);
  return start === undefined
    ? undefined
    : [insertion(script, start, statement + script.lineEnd + indentAt(script, start))];
}
