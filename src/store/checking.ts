import { Checker, ownProblems } from '../core/lint/check';
import { describeTarget } from '../core/lint/context';
import type { Report } from '../core/lint/report';
import { subjectOf, workspaceTarget } from '../core/lint/target';
import { allAtOnce, type Steps } from '../core/steps';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';
import type { App } from './app';
import { inSlices, mapInSlices, nextTask } from './long-work';
import { type Part, tabPart } from './parts';

const PAUSE_MS = 300;
/** More new tools than this are checked in slices, which fills the cache that the checker then reads. */
const MOST_AT_ONCE = 25;
/** A tool this long is checked once the keystroke has been drawn, and before a click could reach a stale fix. */
const LONG_TEXT = 20_000;
const AFTER_PAINT_MS = 30;

/** Keeps `state.report` current: at once for what is cheap, and after a pause in typing for the rest. */
export const CHECKING: Part<void> = tabPart(startChecking);

function startChecking({ store, services }: App): void {
  const checker = new Checker();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let run: AbortController | undefined;
  const checkedFor = new WeakMap<ToolEntry, string>();
  let slowWork = Promise.resolve();

  const current = (): Workspace => store.getState().workspace;

  const check = (): Steps<Report> => checker.check(current().tools.map(subjectOf), workspaceTarget(current()));

  function publish(report = allAtOnce(check())): void {
    if (report !== store.getState().report) store.setState({ report });
  }

  /** Says whether it got to the end. */
  async function publishInSlices(signal: AbortSignal): Promise<boolean> {
    const before = store.getState().report;
    const report = await inSlices(check(), signal);
    if (!report || signal.aborted) return false;
    // An example's verdict came in meanwhile, and this report may lack it.
    if (store.getState().report !== before) return publishInSlices(signal);
    publish(report);
    return true;
  }

  async function checkExamples(workspace: Workspace): Promise<void> {
    for (const tool of workspace.tools) {
      // A later edit has queued a run of its own.
      if (current().tools !== workspace.tools) return;
      const isChanged = await checker.checkExamples(subjectOf(tool), services.checkInput);
      if (isChanged && store.getState().report) publish();
    }
  }

  async function afterPause(signal: AbortSignal): Promise<void> {
    const workspace = current();
    await inSlices(checker.compareTools(workspace.tools.map(subjectOf), workspaceTarget(workspace)), signal);
    if (await publishInSlices(signal)) slowWork = slowWork.then(() => checkExamples(workspace));
  }

  async function onChange(pauseMs: number): Promise<void> {
    clearTimeout(timer);
    run?.abort();
    run = new AbortController();
    const { signal } = run;
    const target = workspaceTarget(current());
    const model = describeTarget(target);
    const unchecked = current().tools.filter((tool) => checkedFor.get(tool) !== model);
    if (unchecked.length > MOST_AT_ONCE) {
      // No report is better than one whose fixes point at text that has gone.
      store.setState({ report: undefined });
      const checkAlone = (tool: ToolEntry): void => {
        ownProblems(subjectOf(tool), target);
        checkedFor.set(tool, model);
      };
      await nextTask();
      await mapInSlices(unchecked, checkAlone, { signal });
      if (signal.aborted || !(await publishInSlices(signal))) return;
    } else {
      if (unchecked.some(({ text }) => text.length > LONG_TEXT) && store.getState().report) {
        await new Promise((resolve) => setTimeout(resolve, AFTER_PAINT_MS));
      }
      if (signal.aborted) return;
      for (const tool of unchecked) checkedFor.set(tool, model);
      publish();
    }
    if (signal.aborted) return;
    timer = setTimeout(() => void afterPause(signal), pauseMs);
  }

  store.subscribe(({ workspace: now }, { workspace: before }) => {
    if ((['tools', 'settings', 'levels', 'tokenCeiling'] as const).some((key) => now[key] !== before[key])) {
      void onChange(PAUSE_MS);
    }
  });
  void onChange(0);
}
