import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lintRequest } from '../../testing/lint';
import { STRICT_LIMITS } from '../claude/limits';
import { definitionOf } from '../workspace/tools';
import { DEFAULT_SETTINGS, newTool } from '../workspace/workspace';
import { budgetOf, cachingOf, costsOf } from './budget';
import { costOfUsage, formatCost } from './cost';
import { countRequestOf } from './count-request';
import { cacheAllTools, deferTools } from './edits';
import { estimateRequest, estimateTool } from './estimate';
import { cacheMinimumOf, overheadOf } from './published';
import { toolsToRelax } from './relax';
import { strictUsage, totalStrictUsage } from './strict-usage';

const MODEL = DEFAULT_SETTINGS.model;
const BREAKPOINT = { type: 'ephemeral', ttl: '1h' };
const definition = (name, extra = {}) => ({
  name,
  description: 'word '.repeat(200),
  input_schema: { type: 'object' },
  ...extra,
});
const entries = (...definitions) => definitions.map((each) => newTool(JSON.stringify(each)));
const budget = (tools, settings = {}) => budgetOf(tools, { ...DEFAULT_SETTINGS, ...settings });

describe('published figures', () => {
  it("are the model's own where it has them", () => {
    expect(overheadOf('claude-haiku-5-5')).toEqual({ tokens: 286 });
    expect(overheadOf('claude-haiku-5-5', true)).toEqual({ tokens: 406 });
  });

  it('are borrowed from the nearest predecessor that has them, and say so', () => {
    expect(overheadOf('claude-fable-5-2')).toEqual({ tokens: 290, borrowedFrom: 'claude-fable-5' });
    expect(cacheMinimumOf('claude-sonnet-5-6')).toEqual({ tokens: 512, borrowedFrom: 'claude-sonnet-5-5' });
    expect(overheadOf('constructor')).toEqual({ tokens: 286, borrowedFrom: 'claude-sonnet-5-5' });
  });
});

describe('the estimate', () => {
  it('counts more tokens for the newer tokenizer', () => {
    expect(estimateTool(definition('a'), MODEL)).toBeGreaterThan(estimateTool(definition('a'), 'claude-sonnet-4-6'));
  });

  it('leaves out deferred tools, and options that never reach the prompt', () => {
    const tools = [definition('a', { strict: true }), definition('b', { defer_loading: true })];
    expect(estimateRequest({ tools }, MODEL)).toBe(286 + estimateTool(definition('a'), MODEL));
  });

  it('agrees with the budget, which leaves out what is off or broken', () => {
    const [on, off] = entries(definition('a'), definition('b'));
    const { total, unreadable } = budget([on, { ...off, enabled: false }, newTool('{')], { system: 'Be brief.' });
    expect(total).toBe(estimateRequest({ tools: [definition('a')], system: 'Be brief.' }, MODEL));
    expect(unreadable).toBe(1);
  });
});

describe('costs', () => {
  it('prices each kind of token', () => {
    const usage = {
      input_tokens: 1e6,
      output_tokens: 1e6,
      cache_read_input_tokens: 1e6,
      cache_creation_input_tokens: 2e6,
      cache_creation: { ephemeral_1h_input_tokens: 1e6 },
    };
    expect(costOfUsage(usage, MODEL)).toBeCloseTo(2 + 10 + 0.1 + 2.5 + 4);
    expect(costOfUsage(usage, 'llama')).toBeUndefined();
  });

  it('keeps small sums readable', () => {
    expect([0, 0.00423, 3.2, 1204.4].map(formatCost)).toEqual(['$0.00', '$0.0042', '$3.20', '$1,204']);
  });

  it('caches only up to the breakpoint', () => {
    const made = budget(entries(definition('a'), definition('b', { cache_control: BREAKPOINT }), definition('c')));
    const { prefix } = cachingOf(made);
    expect(prefix).toBe(2 * made.lines[0].tokens);
    expect(costsOf(made).uncached).toBeCloseTo(made.total * 0.002);
    expect(costsOf(made).cached).toBeCloseTo((prefix * (4 + 99.9) + (made.total - prefix) * 2000) / 1e6);
  });

  it('has no cached price for a prefix under the minimum', () => {
    expect(costsOf(budget(entries(definition('a')))).cached).toBeUndefined();
  });
});

describe('edits', () => {
  const errorsIn = (tools) =>
    lintRequest({ tools: tools.map(definitionOf) }).filter(({ severity }) => severity === 'error');
  const breakpoints = (tools) => tools.map((tool) => definitionOf(tool).cache_control);

  it('moves the breakpoint to the last loaded tool', () => {
    const tools = entries(
      definition('a', { cache_control: BREAKPOINT }),
      definition('b'),
      definition('c', { defer_loading: true }),
    );
    expect(breakpoints(cacheAllTools(tools))).toEqual([undefined, BREAKPOINT, undefined]);
  });

  it('defers, adds one search and keeps the breakpoint on a loaded tool', () => {
    const [a, b] = entries(definition('a'), definition('b', { cache_control: BREAKPOINT }));
    const once = deferTools([a, b], new Set([b.id]));
    expect(breakpoints(once)).toEqual([undefined, BREAKPOINT, undefined]);
    const twice = deferTools(once, new Set([a.id]));
    expect(breakpoints(twice)).toEqual([BREAKPOINT, undefined, undefined]);
    expect(errorsIn(twice)).toEqual([]);
  });

  it('switches on a search that is there already', () => {
    const [search, a] = entries({ type: 'tool_search_tool_regex', name: 'tool_search_tool_regex' }, definition('a'));
    const tools = deferTools([{ ...search, enabled: false }, a], new Set([a.id]));
    expect(tools.map(({ enabled }) => enabled)).toEqual([true, true]);
  });
});

it('asks for a count without server tools, deferred tools or max_tokens', () => {
  const tools = entries(definition('a'), definition('b', { defer_loading: true }), {
    type: 'web_search_20250305',
    name: 'web_search',
  });
  const { body, omitted } = countRequestOf(budget(tools), DEFAULT_SETTINGS);
  expect(body.tools).toEqual([definition('a')]);
  expect(body).not.toHaveProperty('max_tokens');
  expect(omitted).toEqual(['web_search']);
});

describe('strict limits', () => {
  const strictTool = ([optional, unions], index) => {
    const names = Array.from({ length: optional + unions }, (_, at) => `p${at}`);
    const properties = Object.fromEntries(
      names.map((name, at) => [name, { type: at < unions ? ['string', 'null'] : 'string' }]),
    );
    return definition(`t${index}`, {
      strict: true,
      input_schema: { type: 'object', properties, required: names.slice(0, unions) },
    });
  };

  it('counts at every depth, and only for strict tools', () => {
    const input_schema = { properties: { a: { items: { properties: { b: { anyOf: [] } } } } }, required: ['a'] };
    expect(strictUsage({ strict: true, input_schema })).toEqual({ tools: 1, optional: 1, unions: 1 });
    expect(strictUsage({ input_schema })).toEqual({ tools: 0, optional: 0, unions: 0 });
  });

  it('relaxes tools until all three are met, and none that could have stayed', () => {
    const fits = (lines) => {
      const total = totalStrictUsage(lines.map((line) => line.definition));
      return Object.entries(STRICT_LIMITS).every(([limit, max]) => total[limit] <= max);
    };
    const spending = fc.array(fc.tuple(fc.nat(8), fc.nat(4)), { maxLength: 30, size: 'max' });
    const property = fc.property(spending, (spent) => {
      const { lines } = budget(entries(...spent.map(strictTool)));
      const relaxed = toolsToRelax(lines);
      const kept = lines.filter((line) => !relaxed.includes(line));
      expect(fits(kept)).toBe(true);
      expect(relaxed.filter((line) => fits([...kept, line]))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('prices beyond the table', () => {
  it('charges five times as much on Haiku 5.5 once the prompt, cached or not, passes 100,000 tokens', () => {
    const cost = (usage) => costOfUsage({ output_tokens: 1000, ...usage }, 'claude-haiku-5-5');
    expect(cost({ input_tokens: 100_000 })).toBeCloseTo(0.0105, 8);
    expect(cost({ input_tokens: 1, cache_read_input_tokens: 100_000 })).toBeCloseTo(0.0075005, 8);
  });

  it("adds searches, and an advisor's tokens at its own price", () => {
    const iterations = [{ input_tokens: 1000 }, { input_tokens: 1000, model: 'claude-opus-5' }];
    const usage = { input_tokens: 1000, iterations, web_search_requests: 3 };
    expect(costOfUsage(usage, 'claude-haiku-4-5')).toBeCloseTo(0.001 + 0.005 + 0.03, 8);
  });

  it('counts indentation, and the published tokens of built-in tools', () => {
    const tokens = (tool, model = 'claude-opus-5') => estimateTool(tool, model);
    expect(tokens({ description: 'a\n        b' }) - tokens({ description: 'a\nb' })).toBe(2);
    const bash = { type: 'bash_20250124', name: 'bash' };
    expect([tokens(bash), tokens(bash, 'claude-sonnet-4-6')]).toEqual([325, 244]);
  });
});
