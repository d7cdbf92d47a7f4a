import type { Problem } from '../../core/lint/report';
import type { Fix, Severity } from '../../core/lint/rule';
import type { App } from '../../store/app';
import type { AppState } from '../../store/state';
import { monaco } from './monaco';
import { rangeOfPlace } from './ranges';

const PAUSE_MS = 200;
const OWNER = 'toolwright';
const APPLY_FIX = 'toolwright.applyFix';

const MARKER_SEVERITY: Record<Severity, monaco.MarkerSeverity> = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  hint: monaco.MarkerSeverity.Hint,
};

/** Shows one tool's problems as markers, and their fixes under the light bulb. */
export function showProblems(model: monaco.editor.ITextModel, { store, actions }: App, toolId: string): () => void {
  let hasMarkers = false;
  let scheduled = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function located({ workspace, report }: AppState): { problem: Problem; range: monaco.Range }[] {
    const tool = workspace.tools.find(({ id }) => id === toolId);
    const problems = report?.byTool.get(toolId) ?? [];
    return tool ? problems.map((problem) => ({ problem, range: rangeOfPlace(model, tool, problem) })) : [];
  }

  function mark(): void {
    const markers = located(store.getState()).map(({ problem, range }) => ({
      ...range.toJSON(),
      severity: MARKER_SEVERITY[problem.severity],
      message: problem.message,
      code: problem.rule,
    }));
    if (markers.length > 0 || hasMarkers) monaco.editor.setModelMarkers(model, OWNER, markers);
    hasMarkers = markers.length > 0;
  }

  function markSoon(): void {
    // By the next frame the text has reached the model too, whichever listener heard of it first.
    cancelAnimationFrame(scheduled);
    scheduled = requestAnimationFrame(mark);
  }

  const command = monaco.editor.registerCommand(APPLY_FIX, (_, fix: Fix) => actions.applyFix(toolId, fix));
  const lightBulb = monaco.languages.registerCodeActionProvider('json', {
    provideCodeActions: (_, selection) => ({
      actions: located(store.getState())
        .filter(
          ({ range }) =>
            range.startLineNumber <= selection.endLineNumber && range.endLineNumber >= selection.startLineNumber,
        )
        .flatMap(({ problem }) => problem.fixes)
        .map((fix) => ({
          title: fix.label,
          kind: 'quickfix',
          isPreferred: fix.keepsMeaning,
          command: { id: APPLY_FIX, title: fix.label, arguments: [fix] },
        })),
      dispose() {},
    }),
  });
  markSoon();
  const unsubscribe = store.subscribe((now, before) => {
    if (now.report?.byTool.get(toolId) !== before.report?.byTool.get(toolId)) markSoon();
    if (now.workspace.tools === before.workspace.tools) return;
    // Markers move with the text, so the same problems can wait for a pause to be placed exactly.
    clearTimeout(timer);
    timer = setTimeout(mark, PAUSE_MS);
  });

  return () => {
    unsubscribe();
    cancelAnimationFrame(scheduled);
    clearTimeout(timer);
    command.dispose();
    lightBulb.dispose();
    monaco.editor.removeAllMarkers(OWNER);
  };
}
