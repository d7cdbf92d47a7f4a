import { asObject } from '../document/json';
import { groupBy } from '../group-by';
import { helpFor } from '../lint/catalogue';
import { safeFixesOf } from '../lint/fix-all';
import type { Problem } from '../lint/report';
import type { Steps } from '../steps';
import { wordingOf } from '../wording/description';
import { stakesOf } from '../wording/stakes';
import { listOf, nameList, plural } from '../words';
import { type Action, type Item, itemOf, type Survey, type Surveyed, WEIGHTS } from './action';
import { SAVINGS } from './savings';

/** As many descriptions as one sitting takes. The next ones come up when these are done. */
const DESCRIPTIONS_AT_ONCE = 6;
const THIN = new Set(['description-missing', 'description-short', 'description-repeats-name']);
/** These rules' findings become actions of their own kind. */
const COVERED = new Set([
  ...THIN,
  ...SAVINGS.map(({ rule }) => rule),
  'look-alike',
  'deprecated-tool',
  'many-loaded-tools',
]);

/** What to do about a rule's findings, where its title does not make that plain. */
const COMMANDS: Readonly<Record<string, string>> = {
  'required-default': 'Make parameters with a default optional',
  'parameter-undescribed': 'Describe the parameters that have no description',
  'format-unstated': 'Show how to write ids and dates',
  'choices-in-prose': 'Turn choices in prose into enums',
  'description-cut': 'Shorten descriptions that clients cut',
  unread: 'Check what could not be read',
};

type ToolsById = ReadonlyMap<string | undefined, Surveyed>;

/** What the findings come to, with all those of one kind as one action. */
export function* problemActions({ tools, request }: Survey): Steps<Action[]> {
  const byId: ToolsById = new Map(tools.map((tool) => [tool.id, tool]));
  const problems = [...tools.flatMap((tool) => tool.problems), ...request];
  const errors = problems.filter(({ severity }) => severity === 'error');
  const others = problems.filter(({ severity, rule }) => severity !== 'error' && !COVERED.has(rule));
  const lookAlikes = problems.filter(({ rule, severity }) => rule === 'look-alike' && severity !== 'error');
  const apart = tellApart(lookAlikes, byId);
  return [
    mendErrors(errors, byId),
    apart,
    yield* describeThin(tools, new Set(apart?.items.map(({ toolId }) => toolId))),
    ...Array.from(groupBy(others, ({ rule, severity }) => `${severity} ${rule}`).values(), (group) =>
      mend(group, byId),
    ),
  ].filter((action) => action !== undefined);
}

function mendErrors(errors: readonly Problem[], byId: ToolsById): Action | undefined {
  const [first] = errors;
  if (!first) return undefined;
  const mendable = errors.filter((error) => error.toolId !== undefined && safeFixesOf([error]).length > 0);
  const action = { id: 'errors', weight: WEIGHTS.error };
  if (mendable.length === 0) {
    const items = itemsOf(errors, byId);
    const size = items.length > 0 ? plural(items.length, 'tool') : 'the request';
    const title = `Mend ${plural(errors.length, 'error')}`;
    return { ...action, kind: 'show', title, size, detail: said(first, byId), items, problem: first };
  }
  const items = itemsOf(mendable, byId, safeFixesOf);
  const left = errors.length - mendable.length;
  const title = `Fix ${plural(mendable.length, 'error')}${left > 0 ? ` of ${errors.length}` : ''}`;
  const detail = said(mendable[0] ?? first, byId);
  return { ...action, kind: 'fix', title, size: plural(items.length, 'tool'), detail, items };
}

function tellApart(problems: readonly Problem[], byId: ToolsById): Action | undefined {
  if (problems.length === 0) return undefined;
  const ids = new Set(problems.flatMap(({ toolId, relatedToolId }) => [toolId, relatedToolId]));
  const items = [...ids].flatMap((id) => byId.get(id) ?? []).map(itemOf);
  const names = items.map(({ name }) => name);
  return {
    id: 'look-alike',
    kind: 'describe',
    title: names.length === 2 ? `Tell ${names[0]} from ${names[1]}` : 'Tell apart the tools that read alike',
    size: plural(items.length, 'description'),
    detail: `${names.length === 2 ? 'They' : nameList(names)} read alike, so Claude may pick the wrong one. Name the other tool, and say when it fits better.`,
    items,
    weight: WEIGHTS.warning + 1,
  };
}

function* describeThin(tools: readonly Surveyed[], taken: ReadonlySet<string>): Steps<Action | undefined> {
  const isThin = ({ id, problems }: Surveyed): boolean => !taken.has(id) && problems.some(({ rule }) => THIN.has(rule));
  if (!tools.some(isThin)) return undefined;
  const definitions = tools.map(({ definition }) => asObject(definition) ?? {});
  const thin = (yield* stakesOf(definitions))
    .flatMap(({ points, parameters }, index) => {
      const tool = tools[index] as Surveyed;
      if (!isThin(tool)) return [];
      const { length } = wordingOf(definitions[index] ?? {}).text.trim();
      const destroys = asObject(tool.extras?.annotations)?.destructiveHint === true;
      // More parameters are more ways to go wrong, and the less it says the more it needs.
      return { tool, need: (1 + points + Number(destroys) + Math.min(parameters, 15) / 3) / (length + 80) };
    })
    .sort((a, b) => b.need - a.need);
  const items = thin.slice(0, DESCRIPTIONS_AT_ONCE).map(({ tool }) => itemOf(tool));
  const isAll = items.length === thin.length;
  return {
    id: 'descriptions',
    kind: 'describe',
    title: isAll ? 'Say more in the thin descriptions' : 'Say more where most is at stake',
    size: isAll ? plural(items.length, 'description') : `${items.length} of ${plural(thin.length, 'thin description')}`,
    detail: `${listOf(items.map(({ name }) => name))}.`,
    items,
    weight: WEIGHTS.descriptions,
  };
}

/** The findings of one rule. Those with a fix go first, and the rest come up afterwards. */
function mend(problems: readonly Problem[], byId: ToolsById): Action {
  const fixable = problems.filter(({ toolId, fixes }) => toolId !== undefined && fixes.length > 0);
  const taken = fixable.length > 0 ? fixable : problems;
  const first = taken[0] as Problem;
  const items = itemsOf(taken, byId, (own) => own.flatMap(({ fixes }) => fixes.slice(0, 1)));
  const base = first.severity === 'warning' ? WEIGHTS.warning : WEIGHTS.hint;
  return {
    id: `${first.severity} ${first.rule}`,
    kind: fixable.length > 0 ? 'fix' : 'show',
    title: COMMANDS[first.rule] ?? `Mend: ${helpFor(first.rule)?.title ?? first.rule}`,
    size: `${plural(taken.length, first.severity)}${items.length > 0 ? ` in ${plural(items.length, 'tool')}` : ''}`,
    detail: said(first, byId),
    items,
    needsReview: fixable.some(({ fixes }) => !fixes[0]?.keepsMeaning),
    problem: first,
    // The share of the tools that it touches orders it among its kind, and never lifts it above the next.
    weight: base + items.length / (byId.size + 1),
  };
}

function itemsOf(
  problems: readonly Problem[],
  byId: ToolsById,
  fixesOf?: (own: readonly Problem[]) => Item['fixes'],
): Item[] {
  return [...groupBy(problems, ({ toolId }) => toolId)].flatMap(([id, own]) => {
    const tool = byId.get(id);
    return tool ? { ...itemOf(tool), fixes: fixesOf?.(own) } : [];
  });
}

function said({ toolId, message }: Problem, byId: ToolsById): string {
  const name = byId.get(toolId)?.name;
  return name ? `${name}: ${message}` : message;
}
