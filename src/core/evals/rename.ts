import { asObject, isArray, isObject, type Json } from '../document/json';
import type { CaseDraft, EvalCase, ExpectedCall } from '../workspace/cases';
import type { Mock } from '../workspace/mocks';
import { labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { type ParameterRename, withRename } from './rename-parameter';

type Change = (mention: ExpectedCall, index: number) => ExpectedCall;

/**
 * Changes every place where a case names a tool, each seen as a call: what it expects and forbids, its mocks and its
 * history. A case in which nothing changes keeps its identity.
 */
export function mapMentions<Case extends CaseDraft>(evalCase: Case, change: Change): Case {
  let count = 0;
  let isChanged = false;
  function visit(mention: ExpectedCall): ExpectedCall {
    const next = change(mention, count++);
    isChanged ||= next !== mention;
    return next;
  }
  function inBlock(block: Json): Json {
    if (isArray(block)) return block.map(inBlock);
    if (!isObject(block)) return block;
    const { type, name, tool_name, content, tool_references } = block;
    if (type === 'tool_use' && typeof name === 'string') {
      const { tool, input = {} } = visit({ tool: name, input: asObject(block.input) });
      return { ...block, name: tool, input };
    }
    if (typeof tool_name === 'string') return { ...block, tool_name: visit({ tool: tool_name }).tool };
    if (tool_references) return { ...block, tool_references: inBlock(tool_references) };
    return content ? { ...block, content: inBlock(content) } : block;
  }

  const { expect, eventually, never, mocks, history } = evalCase;
  const changed = {
    ...evalCase,
    ...(expect && { expect: expect.map(visit) }),
    ...(eventually && { eventually: eventually.map(visit) }),
    ...(never && { never: never.map((tool) => visit({ tool }).tool) }),
    ...(mocks && {
      mocks: mocks.map(({ when, ...mock }) => {
        const { tool, input } = visit({ tool: mock.tool, input: when });
        return { ...mock, tool, ...(input && { when: input }) };
      }),
    }),
    ...(history && { history: history.map(inBlock) }),
  };
  return isChanged ? changed : evalCase;
}

export function mentionsIn(evalCase: CaseDraft): ExpectedCall[] {
  const mentions: ExpectedCall[] = [];
  mapMentions(evalCase, (mention, index) => (mentions[index] = mention));
  return mentions;
}

/** Where the cases name this tool, in the form that `renameToolInCases` takes as its exceptions. */
export function placesOf(cases: readonly EvalCase[], tool: string): Set<string> {
  return new Set(
    cases.flatMap((evalCase) =>
      mentionsIn(evalCase).flatMap((mention, index) => (mention.tool === tool ? `${evalCase.id} ${index}` : [])),
    ),
  );
}

export function renameToolInCases(
  cases: readonly EvalCase[],
  from: string,
  to: string,
  except?: ReadonlySet<string>,
): readonly EvalCase[] {
  return mapShared(cases, (evalCase) =>
    mapMentions(evalCase, (call, index) =>
      call.tool === from && from !== to && !except?.has(`${evalCase.id} ${index}`) ? { ...call, tool: to } : call,
    ),
  );
}

export function withToolNames<Case extends CaseDraft>(evalCase: Case, names: ReadonlyMap<string, string>): Case {
  return mapMentions(evalCase, (call) => {
    const tool = names.get(call.tool) ?? call.tool;
    return tool === call.tool ? call : { ...call, tool };
  });
}

/** What each of these tools is called among those, where it has the same id. */
export function namesAmong(these: readonly ToolEntry[], those: readonly ToolEntry[]): Map<string, string> {
  const labels = new Map(those.map((tool) => [tool.id, labelOf(tool)]));
  return new Map(these.map((tool) => [labelOf(tool), labels.get(tool.id) ?? labelOf(tool)]));
}

export function withArgumentName<Case extends CaseDraft>(evalCase: Case, tool: string, rename: ParameterRename): Case {
  return mapMentions(evalCase, (call) => {
    const input = call.tool === tool && call.input ? withRename(call.input, rename) : call.input;
    return input === call.input ? call : { ...call, input };
  });
}

export function renameArgumentInCases(
  cases: readonly EvalCase[],
  tool: string,
  rename: ParameterRename,
): readonly EvalCase[] {
  return mapShared(cases, (evalCase) => withArgumentName(evalCase, tool, rename));
}

export function renameArgumentInMocks(mocks: readonly Mock[], rename: ParameterRename): readonly Mock[] {
  return mapShared(mocks, (mock) => {
    const when = mock.when && withRename(mock.when, rename);
    return when === mock.when ? mock : { ...mock, when };
  });
}

/** Whatever does not change keeps its identity, the list included. */
function mapShared<T>(items: readonly T[], change: (item: T) => T): readonly T[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed;
}
