import { asObject, equalData, equalJson, type Json, toPointer } from '../document/json';
import { groupBy } from '../group-by';
import { memoize } from '../memoize';
import type { CheckInput } from '../schema/check-input';
import { allAtOnce, mapInSteps, type Steps } from '../steps';
import { helpFor } from './catalogue';
import { modelOf } from './context';
import type { Problem, Report } from './report';
import { runInputRules, runRequestRules, runToolRules } from './run';
import { levelSetFor, type Subject, type Target } from './target';

/** Every problem of these tools and of their request. */
export async function check(tools: readonly Subject[], target: Target, checkInput: CheckInput): Promise<Problem[]> {
  const checker = new Checker();
  allAtOnce(checker.compareTools(tools, target));
  await Promise.all(tools.filter(hasExamples).map((tool) => checker.checkExamples(tool, checkInput)));
  return problemsIn(allAtOnce(checker.check(tools, target)));
}

/** The same without what is slow: examples and look-alikes. */
export function checkQuickly(tools: readonly Subject[], target: Target): Problem[] {
  return problemsIn(allAtOnce(new Checker().check(tools, target)));
}

/** A tool's problems, with all that they were made from. */
interface Row {
  readonly tool: Subject;
  readonly target: Target;
  shared: readonly Problem[];
  readonly shown: readonly Problem[];
}

interface CheckedExamples {
  /** The schema and the examples. Any other edit leaves the result standing. */
  readonly basis: Json;
  readonly problems: readonly Problem[];
}

const NONE: readonly Problem[] = [];

/** Checks tools again and again, doing only what an edit has made stale. */
export class Checker {
  readonly #rows = new Map<string, Row>();
  readonly #examples = new Map<string, CheckedExamples>();
  #compared = byToolId([]);
  #last: Report = { byTool: new Map(), request: NONE };

  /** The same object as last time if no problem has changed. */
  *check(tools: readonly Subject[], target: Target): Steps<Report> {
    const across = byToolId(yield* runRequestRules(tools, target, 'cheap'));
    const sharedBy = (id?: string): readonly Problem[] => joined(across.get(id), this.#compared.get(id));

    const byTool = new Map<string, readonly Problem[]>();
    let isSame = tools.length === this.#last.byTool.size;
    yield* mapInSteps(tools, (tool) => {
      const shared = joined(this.#examples.get(tool.id)?.problems, tool.isOff ? NONE : sharedBy(tool.id));
      const { shown } = this.#rowFor(tool, target, shared);
      byTool.set(tool.id, shown);
      isSame &&= shown === this.#last.byTool.get(tool.id);
    });
    if (this.#rows.size > byTool.size) this.#forgetAllBut(byTool);

    const fresh = atTheirLevels(sharedBy(), target);
    const request = sayTheSame(fresh, this.#last.request) ? this.#last.request : fresh;
    if (!isSame || request !== this.#last.request) this.#last = { byTool, request };
    return this.#last;
  }

  /** Runs the rules that compare every tool's wording. Their problems stand until the next time. */
  *compareTools(tools: readonly Subject[], target: Target): Steps<void> {
    this.#compared = byToolId(yield* runRequestRules(tools, target, 'costly'));
  }

  /** Says whether that changed anything. */
  async checkExamples(tool: Subject, checkInput: CheckInput): Promise<boolean> {
    if (!hasExamples(tool)) return this.#examples.delete(tool.id);
    const { input_schema = null, input_examples = null } = asObject(tool.definition) ?? {};
    const basis = [input_schema, input_examples];
    const before = this.#examples.get(tool.id);
    if (equalJson(basis, before?.basis)) return false;
    const problems = await runInputRules(tool, checkInput);
    this.#examples.set(tool.id, { basis, problems });
    return problems.length > 0 || before !== undefined;
  }

  #rowFor(tool: Subject, target: Target, shared: readonly Problem[]): Row {
    const before = this.#rows.get(tool.id);
    const isUnedited = before?.tool === tool && judgeAlike(before.target, target);
    if (isUnedited && sayTheSame(before.shared, shared)) {
      // From now on they are told to be the same by identity, which is far quicker.
      before.shared = shared;
      return before;
    }

    const shown = atTheirLevels(joined(ownProblems(tool, target), tool.fault ? NONE : shared), target, tool);
    // Most keystrokes change no problem. Keeping the old list then spares every view of the report a render.
    const isAsBefore = before !== undefined && equalData(before.shown, shown);
    const row = { tool, target, shared, shown: isAsBefore ? before.shown : shown };
    this.#rows.set(tool.id, row);
    return row;
  }

  #forgetAllBut(kept: ReadonlyMap<string, unknown>): void {
    for (const id of this.#rows.keys()) {
      if (kept.has(id)) continue;
      this.#rows.delete(id);
      this.#examples.delete(id);
    }
  }
}

/** The problems as the rule settings have them. */
export function atTheirLevels(problems: readonly Problem[], target: Target, tool?: Subject): Problem[] {
  const shown = problems.flatMap((problem): Problem | [] => {
    const { isPolicy, isOptIn } = helpFor(problem.rule) ?? {};
    if (problem.severity === 'error' && !isPolicy) return problem;
    const level = levelSetFor(problem.rule, target, tool) ?? (isOptIn ? 'off' : problem.severity);
    if (level === 'error') return { ...problem, severity: level, isPolicy: true };
    if (level === 'off' || target.errorsOnly) return [];
    return level === problem.severity ? problem : { ...problem, severity: level };
  });
  const replaced = shown.flatMap(({ rule }) => helpFor(rule)?.replaces ?? []);
  return replaced.length > 0 ? shown.filter(({ rule, isPolicy }) => isPolicy || !replaced.includes(rule)) : shown;
}

/** Shared by every checker, so that a send or an export does not check again what the page has. */
const problemsByModel = memoize((_tool: Subject) => new Map<string, readonly Problem[]>());
const modelKey = memoize((target: Target) => `${modelOf(target).host.id} ${target.model}`);

/** What a tool has by itself. A caller with many new tools can ask for each in turn, before it checks them all. */
export function ownProblems(tool: Subject, target: Target): readonly Problem[] {
  const known = problemsByModel(tool);
  const problems = known.get(modelKey(target)) ?? runToolRules(tool, target);
  if (!target.errorsOnly) known.set(modelKey(target), problems);
  return problems;
}

/** Whether a single tool comes out the same for both. */
function judgeAlike(a: Target, b: Target): boolean {
  return modelKey(a) === modelKey(b) && a.levels === b.levels && a.errorsOnly === b.errorsOnly;
}

const hasExamples = ({ definition }: Subject): boolean => Boolean(asObject(definition)?.input_examples);

const problemsIn = ({ byTool, request }: Report): Problem[] => [...byTool.values(), request].flat();

function joined(first = NONE, second = NONE): readonly Problem[] {
  return first.length === 0 ? second : first.concat(second);
}

/** Those of the request itself are under `undefined`. */
function byToolId(problems: readonly Problem[]): Map<string | undefined, Problem[]> {
  return groupBy(problems, ({ toolId }) => toolId);
}

function sayTheSame(first: readonly Problem[], second: readonly Problem[]): boolean {
  if (first === second || first.length !== second.length) return first === second;
  const gist = ({ severity, message, path, fixes, relatedToolId }: Problem): string =>
    [severity, message, toPointer(path), relatedToolId, ...fixes.map(({ label }) => label)].join('\n');
  return first.every((problem, index) => problem === second[index] || gist(problem) === gist(second[index] as Problem));
}
