import type { ASTNode, ExprNode } from 'py-ast';
import { EditError } from '../../../document/edit';
import { isArray, isObject, type Json } from '../../../document/json';
import { PYTHON } from '../../../document/notation';
import { rewrite } from '../../../document/rewrite';
import type { Slot, Written } from '../../../document/written';
import { childOf, doubtsIn, jsonOf, type Traced, type TracedList, type TracedObject, type Writer } from '../../traced';
import { stringIn } from '../literal';
import type { Script, Site } from '../script';
import { addArgument, afterTrivia, outerEnd } from './code';

/** Writes the changes to a dict's or a list's own members. Changes further down have writers of their own. */
export function literalWriter(site: Site<ExprNode>, traced: TracedObject | TracedList): Writer {
  const writer = ownWriter(site, traced);
  sites.set(writer, site);
  return writer;
}

const sites = new WeakMap<Writer, Site<ExprNode>>();

/** A dict or list as it stands in the code. What it takes from elsewhere is marked as shared. */
export function writtenOf(traced: Traced): Written | undefined {
  const site = traced.write && sites.get(traced.write);
  const slots = site && (traced.kind === 'list' || traced.kind === 'object') && slotsOf(site.script, site.node, traced);
  if (!slots) return undefined;
  const nested = slots.map((slot, index) => {
    const child = childOf(traced, slot.key ?? index);
    const isInPlace = child && child.span.start >= slot.written.start && child.span.end <= slot.written.end;
    const isComputed = !isInPlace || doubtsIn(child).length > 0;
    return { ...slot, written: (isInPlace && writtenOf(child)) || { ...slot.written, isShared: isComputed } };
  });
  return { start: traced.span.start, end: traced.span.end, value: jsonOf(traced) ?? null, slots: nested };
}

function ownWriter({ script, node }: Site<ExprNode>, traced: TracedObject | TracedList): Writer {
  return ({ path, value }, edited) => {
    const [key] = path;
    if (edited === undefined || path.length !== (traced.kind === 'list' ? 0 : 1)) return undefined;
    if (traced.kind === 'list' && !isArray(edited)) return undefined;
    const refusal = (reason: string) => ({
      span: traced.span,
      reason,
      code: value === undefined ? value : pythonCode(value),
    });
    if (node.nodeType === 'Call' && traced.kind === 'object' && typeof key === 'string' && /^[a-z_]\w*$/i.test(key)) {
      const keyword = node.keywords.find(({ arg }) => arg === key);
      if (!keyword) {
        return value === undefined || traced.members.has(key)
          ? undefined
          : addArgument({ script, node }, `${key}=${pythonCode(value)}`);
      }
      const [start, end] = [script.startOf(keyword), outerEnd(script, keyword.value, script.endOf(node) - 1)];
      if (value !== undefined) {
        return isSpelled(keyword.value) ? [script.edit(start, end, `${key}=${pythonCode(value)}`)] : undefined;
      }
      const after = /^\s*,\s*/.exec(script.text.slice(end, script.endOf(node)))?.[0] ?? '';
      return [script.edit(start, end + after.length, '')];
    }
    const slots = slotsOf(script, node, traced);
    if (!slots) return refusal('Some of this is written elsewhere, or computed.');
    const before =
      traced.kind === 'list'
        ? slots.map(({ written }) => written.value)
        : Object.fromEntries(slots.map((slot) => [slot.key, slot.written.value]));
    const after =
      traced.kind === 'object' && node.nodeType === 'Dict' && isObject(edited)
        ? ownChanges(traced, node.values, edited)
        : edited;
    try {
      const written = { start: script.startOf(node), end: script.endOf(node), value: before, slots };
      const splices = rewrite(script.text, written, after, PYTHON);
      return splices.length > 0
        ? splices.map(({ start, end, content }) => script.edit(start, end, content))
        : undefined;
    } catch (error) {
      if (error instanceof EditError) return refusal(error.message);
      throw error;
    }
  };
}

function isSpelled(node: ExprNode | undefined): boolean {
  return node !== undefined && /^(?:Constant|UnaryOp|List|Tuple|Dict)$/.test(node.nodeType);
}

/** The edited dict, with each member that is not this writer's to change as it was. */
function ownChanges(
  { members }: TracedObject,
  nodes: readonly ExprNode[],
  edited: Readonly<Record<string, Json | undefined>>,
): Json {
  const spelled = new Set([...members.keys()].filter((_, index) => isSpelled(nodes[index])));
  const keys = [
    ...new Set([
      ...Object.keys(edited),
      ...[...members].filter(([, each]) => jsonOf(each) === undefined).map(([key]) => key),
    ]),
  ];
  return Object.fromEntries(
    keys.map((key) => {
      const [member, value] = [members.get(key), edited[key]];
      const isOwn = !member || (value !== undefined && spelled.has(key) && !isSameKind(member, value));
      return [key, isOwn ? value : (jsonOf(member) ?? null)];
    }),
  );
}

function isSameKind({ kind }: Traced, value: Json): boolean {
  return kind === 'text'
    ? typeof value === 'string'
    : kind === 'list'
      ? isArray(value)
      : kind === 'object' && isObject(value);
}

function slotsOf(script: Script, node: ExprNode, traced: TracedObject | TracedList): Slot[] | undefined {
  const { text } = script;
  const children = traced.kind === 'list' ? traced.items : [...traced.members.values()];
  const nodes: readonly ASTNode[] = node.nodeType === 'Dict' ? node.values : node.nodeType === 'List' ? node.elts : [];
  const keys = node.nodeType === 'Dict' ? node.keys : [];
  const isPlain =
    (node.nodeType === 'Dict' || node.nodeType === 'List') && keys.every((key) => stringIn(key) !== undefined);
  if (!isPlain || nodes.length !== children.length || nodes.some(({ nodeType }) => nodeType === 'Starred')) {
    return undefined;
  }
  let start = afterTrivia(text, script.startOf(node) + 1);
  return nodes.map((each, index) => {
    const [key, child] = [keys[index], children[index]];
    const keyEnd = key ? script.endOf(key) : undefined;
    const end = outerEnd(script, each, script.endOf(node) - 1);
    const valueStart = keyEnd === undefined ? start : afterTrivia(text, afterTrivia(text, keyEnd) + 1);
    const slot = {
      key: stringIn(key),
      start,
      keyEnd,
      written: { start: valueStart, end, value: (child && jsonOf(child)) ?? null },
    };
    start = afterTrivia(text, afterTrivia(text, end) + 1);
    return slot;
  });
}

export function pythonCode(value: Json): string {
  if (isArray(value)) return `[${value.map(pythonCode).join(', ')}]`;
  if (!isObject(value)) return PYTHON.scalar(value, '"');
  const members = Object.entries(value).map(
    ([key, member]) => `${PYTHON.key(key, '"')}: ${pythonCode(member ?? null)}`,
  );
  return `{${members.join(', ')}}`;
}
