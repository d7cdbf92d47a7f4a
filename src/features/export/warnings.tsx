import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRejection } from '../../core/lint/report';
import { inputExamples } from '../../core/lint/rules/tool/input-examples';
import { plural } from '../../core/words';
import { documentOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useAppState } from '../../store/hooks';
import { Button, LinkButton } from '../../ui/Button';
import { EmptyState, Notice } from '../../ui/notices';
import type { ExportError } from './formats';

interface ErrorWarningProps {
  tools: readonly ToolEntry[];
  found: readonly ExportError[];
}

/** Errors do not stop an export, but nobody should leave with them unknowingly. */
export function ErrorWarning({ tools, found }: ErrorWarningProps): ReactNode {
  const report = useAppState((state) => state.report);
  const { reveal } = useActions();
  // One tool may leave without the others, so the workspace's report serves only for what is slow to check.
  const badExamples = tools
    .flatMap(({ id }) => report?.byTool.get(id) ?? [])
    .filter((problem) => problem.rule === inputExamples.id && isRejection(problem));
  const errors = [...found, ...badExamples];
  const [first] = errors;
  if (!first) return null;

  const tool = tools.find(({ id }) => id === first.toolId);
  return (
    <Notice tone="warning" role="status">
      <strong>The Claude API would reject this: it has {plural(errors.length, 'error')}.</strong> You can still export
      it. {tool && `In ${labelOf(tool)}: `}
      {first.message} {tool && <LinkButton onClick={() => reveal(tool.id, first.path)}>Go to the error</LinkButton>}
    </Notice>
  );
}

export function BrokenTool({ tool, onBackUp }: { tool: ToolEntry; onBackUp: () => void }): ReactNode {
  const { revealInJson } = useActions();
  const { fault } = documentOf(tool);
  const actions = (
    <>
      <Button onClick={() => revealInJson(tool.id, [], fault)}>Open its JSON</Button>
      <Button onClick={onBackUp}>Export the workspace as it is</Button>
    </>
  );
  return (
    <EmptyState icon={FileWarning} title={`The JSON of ${labelOf(tool)} is broken`} actions={actions}>
      {fault?.message ?? 'A tool has to be a JSON object.'} Fix it to export this tool, or switch it off to export the
      others.
    </EmptyState>
  );
}
