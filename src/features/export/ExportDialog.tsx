import { Download, ListChecks } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { WRITERS } from '../../core/codegen/writers';
import { writesRequest } from '../../core/formats/write';
import { plural } from '../../core/words';
import { definitionOf, enabledTools, labelOf } from '../../core/workspace/tools';
import type { Workspace } from '../../core/workspace/workspace';
import { useActions, useAppState } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { Button } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';
import { Select } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { download } from '../../ui/download';
import { useIsNarrow } from '../../ui/environment';
import { EmptyState, Spinner } from '../../ui/notices';
import styles from './ExportDialog.module.css';
import { FormatPicker } from './FormatPicker';
import { WORKSPACE_FORMAT } from './formats';
import { Preview } from './Preview';
import { useExport } from './use-export';
import { BrokenTool, ErrorWarning } from './warnings';

export function ExportDialog({ toolId: openedFor = '' }: DialogProps['export']): ReactNode {
  const workspace = useAppState((state) => state.workspace);
  const { closeDialog, setExportFormat } = useActions();
  const isNarrow = useIsNarrow();
  const [formatId, setFormatId] = useState(useAppState(({ exportFormat }) => exportFormat));
  const [chosenId, setToolId] = useState(openedFor);
  const toolId = workspace.tools.some(({ id }) => id === chosenId) ? chosenId : '';

  const writer = WRITERS.find(({ id }) => id === formatId);
  const { tools, broken, order } = useMemo(() => {
    const one = writer && workspace.tools.find(({ id }) => id === toolId);
    const tools = one ? [one] : writer ? enabledTools(workspace) : workspace.tools;
    const broken = writer && tools.find((tool) => !definitionOf(tool));
    const canWrite = !writer || (!broken && tools.length > 0);
    return { tools, broken, order: canWrite ? { formatId, workspace, tools, single: one !== undefined } : undefined };
  }, [writer, formatId, workspace, toolId]);
  const { file, errors = [] } = useExport(order) ?? {};

  function chooseFormat(id: string): void {
    if (id !== WORKSPACE_FORMAT.id) setExportFormat(id);
    setFormatId(id);
  }

  const obstacle = broken ? `The JSON of ${labelOf(broken)} is broken.` : 'No tool is switched on.';
  const blocked = !file && (order ? 'It is still being written.' : obstacle);
  const footer = (
    <>
      {writer && writesRequest(writer) && (
        <p className={styles.footnote}>The model, the prompts and tool_choice come from the playground.</p>
      )}
      <CopyButton key={formatId + toolId} text={file?.text ?? ''} disabledBecause={blocked} />
      <Button
        variant="primary"
        icon={Download}
        disabledBecause={blocked}
        onClick={() => file && download(file.name, file.text)}
      >
        Download
      </Button>
    </>
  );

  return (
    <Dialog title="Export" size="large" flush footer={footer} onClose={closeDialog}>
      <div className={styles.layout} data-narrow={isNarrow || undefined}>
        <FormatPicker value={formatId} onValue={chooseFormat} />
        <div className={styles.main}>
          <div className={styles.heading}>
            <p className={styles.summary}>{(writer ?? WORKSPACE_FORMAT).summary}</p>
            {writer && <ToolPicker workspace={workspace} value={toolId} onValue={setToolId} />}
          </div>
          {writer && file && <ErrorWarning tools={tools} found={errors} />}
          {file && <Preview key={formatId + toolId} file={file} />}
          {broken && <BrokenTool tool={broken} onBackUp={() => chooseFormat(WORKSPACE_FORMAT.id)} />}
          {order && !file && <Spinner>Writing {plural(tools.length, 'tool')}…</Spinner>}
          {!order && !broken && (
            <EmptyState icon={ListChecks} title="No tool is switched on">
              {workspace.tools.length > 0
                ? 'Switch some on in the list, or choose one tool above.'
                : 'Add or import a tool first.'}
            </EmptyState>
          )}
        </div>
      </div>
    </Dialog>
  );
}

interface ToolPickerProps {
  workspace: Workspace;
  /** A tool's id, or empty for all that are on. */
  value: string;
  onValue: (value: string) => void;
}

const MOST_LISTED_AT_ONCE = 300;

function ToolPicker({ workspace, value, onValue }: ToolPickerProps): ReactNode {
  // Thousands of options take long to draw, so they wait until someone comes to choose.
  const [isListed, setListed] = useState(workspace.tools.length <= MOST_LISTED_AT_ONCE);
  const listed = isListed ? workspace.tools : workspace.tools.filter(({ id }) => id === value);
  const list = (): void => setListed(true);
  return (
    <Select
      aria-label="Tools to export"
      className={styles.tools}
      value={value}
      onValue={onValue}
      onFocus={list}
      onPointerDown={list}
    >
      <option value="">All that are on ({plural(enabledTools(workspace).length, 'tool')})</option>
      <optgroup label="One tool">
        {listed.map((tool) => (
          <option key={tool.id} value={tool.id}>
            {labelOf(tool)}
          </option>
        ))}
      </optgroup>
    </Select>
  );
}
