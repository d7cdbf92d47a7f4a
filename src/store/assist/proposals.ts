import { useStore } from 'zustand';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { AssistError } from '../../core/assist/ask';
import { improveTool } from '../../core/assist/improve';
import { newErrorsOf, type Proposal, savedProposal, withoutProposal, withProposal } from '../../core/assist/proposal';
import { type Attempt, runPool, type Slot } from '../../core/evals/pool';
import { workspaceTarget } from '../../core/lint/target';
import { describeFailure, isRefusal } from '../../core/run/failure';
import type { Transport } from '../../core/run/transport';
import { messageOf, plural } from '../../core/words';
import { definitionsOf, enabledTools, labelOf } from '../../core/workspace/tools';
import { ifValid } from '../../core/workspace/validate';
import type { ToolEntry } from '../../core/workspace/workspace';
import type { App } from '../app';
import { RUNS } from '../evals/runs';
import { usePart } from '../hooks';
import { type Lifetime, type Part, workspacePart } from '../parts';
import { briefing } from './briefs';

export interface ProposalsState {
  /** By tool id. Absent while they load. */
  readonly proposals?: ReadonlyMap<string, Proposal>;
  /** Why the last request for a tool came to nothing. */
  readonly faults: ReadonlyMap<string, string>;
  readonly asking?: {
    readonly total: number;
    /** The ids of the tools that have no answer yet. */
    readonly waiting: ReadonlySet<string>;
    /** Whether a rate limit is holding it up. */
    readonly isPaused: boolean;
  };
  /** Why the asking ended early, unless the user stopped it. */
  readonly stoppedBecause?: string;
}

/** Claude's proposals for one workspace. Each was paid for, so it is saved as it arrives and kept until it is dropped. */
export interface Proposals {
  readonly store: StoreApi<ProposalsState>;
  /** Reads what is saved, which another tab may have added to. */
  load: () => Promise<void>;
  /** One request for each tool. It carries on when the dialog is closed. */
  ask: (toolIds: readonly string[], notes: string) => Promise<void>;
  stop: () => void;
  choose: (toolIds: readonly string[], choice: Proposal['choice']) => void;
  /** As one undo step. A proposal that would give its tool a new error is passed over. */
  apply: (toolIds: readonly string[]) => void;
  takeBack: (toolIds: readonly string[]) => void;
  drop: (toolIds: readonly string[]) => void;
}

export const PROPOSALS: Part<Proposals> = workspacePart(createProposals);

export function useProposals(): Proposals {
  return usePart(PROPOSALS);
}

export function useProposalsState(): ProposalsState {
  return useStore(useProposals().store);
}

type Answer = { readonly toolId: string } & ({ readonly proposal: Proposal } | { readonly fault: string });

function createProposals(app: App, lifetime: Lifetime): Proposals {
  const { store: appStore, services, actions } = app;
  const { history, checkInput } = services;
  const workspaceId = appStore.getState().workspace.id;
  const store = createStore<ProposalsState>(() => ({ faults: new Map() }));
  const known = (): ReadonlyMap<string, Proposal> => store.getState().proposals ?? new Map();
  let stopping = new AbortController();

  lifetime.signal.addEventListener('abort', () => stopping.abort());
  lifetime.watch(({ connection }, previous) => {
    if (connection !== previous.connection) giveUp('The connection was changed.');
  });

  function giveUp(reason: string): void {
    if (store.getState().asking) store.setState({ stoppedBecause: reason });
    stopping.abort();
  }

  async function keep(changed: readonly Proposal[]): Promise<void> {
    store.setState({ proposals: new Map([...known(), ...changed.map((each) => [each.toolId, each] as const)]) });
    await Promise.all(changed.map((each) => history.put(workspaceId, 'proposal', each.toolId, each)));
  }

  function updateAsking(patch: Partial<ProposalsState['asking']>): void {
    store.setState(({ asking }) => ({ asking: asking && { ...asking, ...patch } }));
  }

  async function takeIn(answer: Answer): Promise<void> {
    const { asking, faults } = store.getState();
    updateAsking({
      isPaused: false,
      waiting: new Set([...(asking?.waiting ?? [])].filter((id) => id !== answer.toolId)),
    });
    if ('proposal' in answer) await keep([answer.proposal]);
    else store.setState({ faults: new Map(faults).set(answer.toolId, answer.fault) });
  }

  function send(toolIds: readonly string[], notes: string, transport: Transport): Promise<string | undefined> {
    const start = appStore.getState();
    const { model } = start.workspace.settings;
    const briefOf = briefing(start.workspace, start.report, app.part(RUNS).store.getState().records);

    async function attempt(toolId: string, { signal }: Slot): Promise<Attempt<Answer>> {
      // Read only now, as a tool can be edited while it waits for its turn.
      const { workspace } = appStore.getState();
      const entry = workspace.tools.find(({ id }) => id === toolId);
      const brief = entry && briefOf(entry);
      if (!brief) return { value: { toolId, fault: 'It was not sent, as its JSON was broken or it was deleted.' } };
      try {
        const tools = definitionsOf(enabledTools(workspace));
        const proposal = await improveTool(brief, tools, notes, {
          transport,
          checkInput,
          model,
          signal,
          maxRetries: 0,
        });
        return { value: { toolId, proposal } };
      } catch (error) {
        const failure = error instanceof AssistError ? error.failure : undefined;
        if (failure && isRefusal(failure)) giveUp(describeFailure(failure));
        return { value: { toolId, fault: messageOf(error) }, failure };
      }
    }
    return runPool(toolIds, attempt, {
      signal: stopping.signal,
      onResult: takeIn,
      onPause: () => updateAsking({ isPaused: true }),
    });
  }

  function rewrite(
    verb: string,
    toolIds: readonly string[],
    edit: (tool: ToolEntry, proposal: Proposal) => ToolEntry,
  ): void {
    const ids = new Set(toolIds);
    const before = appStore.getState().workspace.tools;
    const tools = before.map((tool) => {
      const proposal = ids.has(tool.id) && known().get(tool.id);
      return proposal ? edit(tool, proposal) : tool;
    });
    const [first, ...others] = tools.filter((tool, index) => tool !== before[index]);
    if (!first) return;
    const what = others.length > 0 ? plural(others.length + 1, 'tool') : labelOf(first);
    actions.change(`${verb} ${what}`, (workspace) => ({ ...workspace, tools }), {
      announce: `Changed the descriptions of ${what}.`,
    });
  }

  return {
    store,
    stop: () => stopping.abort(),

    async load() {
      const before = known();
      const saved = (await history.list(workspaceId, 'proposal')).flatMap((each) => ifValid(savedProposal, each) ?? []);
      const arrivedMeanwhile = [...known()].filter(([id, proposal]) => proposal !== before.get(id));
      // One that storage refused is still here.
      const all = [...known(), ...saved.map((each) => [each.toolId, each] as const), ...arrivedMeanwhile];
      store.setState({ proposals: new Map(all) });
    },

    async ask(toolIds, notes) {
      if (store.getState().asking) return;
      stopping = new AbortController();
      const waiting = new Set(toolIds);
      const faults = new Map([...store.getState().faults].filter(([id]) => !waiting.has(id)));
      store.setState({ asking: { total: waiting.size, waiting, isPaused: false }, faults, stoppedBecause: undefined });
      const reason = await services
        .connect(appStore.getState().connection)
        .then((transport) => send(toolIds, notes, transport))
        .catch(messageOf);
      if (reason) giveUp(reason);
      store.setState({ asking: undefined });
      if (appStore.getState().dialog?.kind === 'improve' || lifetime.signal.aborted) return;
      const count = toolIds.filter((id) => known().has(id)).length;
      actions.notify(`Claude has proposals for ${count} of ${plural(toolIds.length, 'tool')}.`, {
        label: 'Review',
        run: () => actions.openDialog({ kind: 'improve', toolIds }),
      });
    },

    choose(toolIds, choice) {
      void keep(toolIds.flatMap((id) => known().get(id) ?? []).map((proposal) => ({ ...proposal, choice })));
    },

    apply(toolIds) {
      const target = workspaceTarget(appStore.getState().workspace);
      rewrite('Improve', toolIds, (tool, proposal) =>
        newErrorsOf(tool, proposal, target).length > 0 ? tool : withProposal(tool, proposal),
      );
    },

    takeBack: (toolIds) => rewrite('Put back', toolIds, withoutProposal),

    drop(toolIds) {
      const ids = new Set(toolIds);
      store.setState({ proposals: new Map([...known()].filter(([id]) => !ids.has(id))) });
      void history.remove(workspaceId, 'proposal', toolIds);
    },
  };
}
