import { startsWith } from '../document/json';
import type { CheckInput } from '../schema/check-input';
import type { Steps } from '../steps';
import { messageOf } from '../words';
import { JSON_SYNTAX, UNREAD } from './catalogue';
import { modelOf, requestContext, toolContext } from './context';
import type { Problem } from './report';
import type { RequestRemark, Rule } from './rule';
import { RULES } from './rules';
import { STRICT_RULES } from './rules/strict';
import { levelSetFor, type Subject, type Target } from './target';

/** Few tools are strict, and the rest need not be shown to those rules. */
function byStrictness<Each extends Rule>(rules: readonly Each[]): Record<'strict' | 'plain', readonly Each[]> {
  return { strict: rules, plain: rules.filter((rule) => !STRICT_RULES.some(({ id }) => id === rule.id)) };
}

const REQUEST_RULES = RULES.filter((rule) => rule.scope === 'request');
const ALL = {
  tool: byStrictness(RULES.filter((rule) => rule.scope === 'tool')),
  mcp: byStrictness(RULES.filter((rule) => rule.scope === 'tool' || rule.scope === 'mcp')),
  input: RULES.filter((rule) => rule.scope === 'input'),
  cheap: REQUEST_RULES.filter((rule) => !rule.costly),
  costly: REQUEST_RULES.filter((rule) => rule.costly),
};

const NO_EXTRAS = {};

/** What the rules find in one tool by itself, its examples aside. */
export function runToolRules(tool: Subject, target: Target, skipped?: ReadonlySet<Rule>): Problem[] {
  if (tool.fault) {
    const { message, ...range } = tool.fault;
    return [{ rule: JSON_SYNTAX.id, severity: 'error', message, toolId: tool.id, path: [], range, fixes: [] }];
  }
  const context = toolContext(tool.definition);
  const model = modelOf(target);
  const isMcp = tool.extras !== undefined || model.host.id === 'claude-code';
  const problems = (tool.unread ?? []).map(({ path = [], reason }) =>
    toProblem(UNREAD, { path, message: reason }, tool),
  );
  const alone = [tool];
  // This runs for every rule and tool before the engine has warmed up, when an iterator costs more than most rules.
  (isMcp ? ALL.mcp : ALL.tool)[context.tool.strict === true ? 'strict' : 'plain'].forEach((rule) => {
    if (skipped?.has(rule) || !isWanted(rule, target, alone)) return;
    try {
      rule.check(context, model, tool.extras ?? NO_EXTRAS).forEach((remark) => {
        if (isFounded(rule, remark, tool)) problems.push(toProblem(rule, remark, tool));
      });
    } catch (error) {
      problems.push(toProblem(rule, failure(error), tool));
    }
  });
  return problems;
}

export async function runInputRules(tool: Subject, checkInput: CheckInput): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const rule of ALL.input) {
    const remarks = await rule.check(toolContext(tool.definition), checkInput).catch((error) => [failure(error)]);
    for (const remark of remarks) if (isFounded(rule, remark, tool)) problems.push(toProblem(rule, remark, tool));
  }
  return problems;
}

type Cost = 'cheap' | 'costly';

/** What the cheap or the costly rules find in the request that the tools make together. */
export function* runRequestRules(all: readonly Subject[], target: Target, cost: Cost): Steps<Problem[]> {
  const tools = all.filter((tool) => !tool.isOff);
  const request = requestContext(tools, target);
  const problems: Problem[] = [];
  for (const rule of ALL[cost]) {
    if (!isWanted(rule, target, tools) || (target.together && !rule.alsoFor?.includes(target.together))) continue;
    try {
      for (const remark of rule.costly ? yield* rule.check(request) : rule.check(request)) {
        const tool = tools[remark.tool ?? -1];
        if (isFounded(rule, remark, tool ?? target) && (tool || target.request || remark.path[0] === 'tools')) {
          problems.push(toProblem(rule, remark, tool, tools[remark.relatedTool ?? -1]));
        }
      }
    } catch (error) {
      problems.push(toProblem(rule, failure(error)));
    }
    yield;
  }
  return problems;
}

function isWanted({ id, severity, isOptIn }: Rule, target: Target, tools: readonly Subject[]): boolean {
  if (!isOptIn && (!target.errorsOnly || severity === 'error')) return true;
  const asksForIt = (tool?: Subject): boolean => {
    const level = levelSetFor(id, target, tool) ?? 'off';
    return target.errorsOnly ? level === 'error' : level !== 'off';
  };
  return asksForIt() || tools.some(asksForIt);
}

/** A remark that rests on something unread may be false. */
function isFounded({ alsoReads }: Rule, { path }: RequestRemark, { unread }: Subject | Target): boolean {
  return !unread?.some(
    ({ path: part }) => part && (startsWith(path, part) || startsWith(part, path) || part[0] === alsoReads),
  );
}

function toProblem(
  rule: Pick<Rule, 'id' | 'severity'>,
  { path, message, severity = rule.severity, fixes = [] }: RequestRemark,
  tool?: Subject,
  relatedTool?: Subject,
): Problem {
  return { rule: rule.id, severity, message, path, fixes, toolId: tool?.id, relatedToolId: relatedTool?.id };
}

/** A rule that throws must not take the others with it, nor pass for a clean result. */
function failure(error: unknown): RequestRemark {
  return { path: [], severity: 'warning', message: `This rule could not check the definition: ${messageOf(error)}` };
}
