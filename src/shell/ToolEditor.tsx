import { Wrench, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Panel } from 'react-resizable-panels';
import { builtinOf } from '../core/claude/builtins';
import { definitionOf, documentOf } from '../core/workspace/tools';
import { ToolForm } from '../features/form/ToolForm';
import { ToolPlaceSlot } from '../features/project/slots';
import { useActions, useAppState, useTool } from '../store/hooks';
import { useSourceView } from '../store/project/source-view';
import type { EditorMode } from '../store/state';
import { Button, IconButton } from '../ui/Button';
import { ErrorBoundary } from '../ui/ErrorBoundary';
import { useIsNarrow } from '../ui/environment';
import { lazy } from '../ui/lazy';
import { EmptyState } from '../ui/notices';
import { Pane } from '../ui/Pane';
import { Segmented } from '../ui/Segmented';
import { Divider } from './Divider';
import { EditorHeader } from './EditorHeader';
import styles from './layout.module.css';
import { SizedGroup, SizedPanel } from './SizedPanel';
import { WithSource } from './WithSource';

const Checklist = lazy('The checklist', async () => (await import('../widgets/checklist/Checklist')).Checklist);
const JsonEditor = lazy(
  'The JSON editor',
  async () => (await import('../features/json-editor/JsonEditor')).JsonEditor,
  {
    placeholder: <div className={styles.code} />,
  },
);

const ImportOffer = lazy(
  'The offer to import',
  async () => (await import('../features/json-editor/ImportOffer')).ImportOffer,
);

const MODES: readonly { value: EditorMode; label: string }[] = [
  { value: 'form', label: 'Form' },
  { value: 'both', label: 'Both' },
  { value: 'json', label: 'JSON' },
];

export function ToolEditor(): ReactNode {
  const toolId = useAppState((state) => state.selectedId);
  const isNarrow = useIsNarrow();
  const mode = useAppState(({ editorMode, reveal }) =>
    isNarrow && editorMode === 'both' ? (reveal?.in ?? 'form') : editorMode,
  );
  const { setEditorMode } = useActions();
  const hasSource = useAppState(
    ({ workspace: { project, tools } }) =>
      project !== undefined && tools.some(({ id, origin }) => id === toolId && origin?.place),
  );
  const { isShown = mode !== 'form' && !isNarrow } = useSourceView();
  if (!toolId) return <NoTools />;

  const showsSource = hasSource && isShown;
  const modes = MODES.filter(({ value }) => !isNarrow || value !== 'both');
  return (
    <Pane label="Editor" data-undo="workspace">
      <EditorHeader toolId={toolId}>
        <Segmented label="Editor view" value={mode} options={modes} onValue={setEditorMode} />
      </EditorHeader>
      <PastedText key={toolId} toolId={toolId} />
      <ToolPlaceSlot toolId={toolId} isSourceShown={showsSource} />
      <WithSource toolId={toolId} isShown={showsSource && mode !== 'both'} isBeside={!isNarrow}>
        <SizedGroup style={{ flex: '1 1 0' }}>
          {mode !== 'json' && (
            <Panel id="form" minSize="18.75rem" className={styles.fill}>
              <Form toolId={toolId} />
            </Panel>
          )}
          {mode === 'both' && <Divider label="Resize the form and the JSON" />}
          {mode !== 'form' && (
            <SizedPanel id="json" defaultSize="52%" minSize={160} groupResizeBehavior="preserve-relative-size">
              <WithSource toolId={toolId} isShown={showsSource && mode === 'both'}>
                <JsonEditor toolId={toolId} />
              </WithSource>
            </SizedPanel>
          )}
        </SizedGroup>
      </WithSource>
    </Pane>
  );
}

export function SideEditor(): ReactNode {
  const toolId = useAppState((state) => state.selectedId);
  const { editBeside } = useActions();
  if (!toolId) return null;
  return (
    <Pane label="Editor" data-undo="workspace">
      <EditorHeader toolId={toolId}>
        <IconButton icon={X} label="Close the form" onClick={() => editBeside()} />
      </EditorHeader>
      <ToolPlaceSlot toolId={toolId} />
      <Form toolId={toolId} />
    </Pane>
  );
}

function Form({ toolId }: { toolId: string }): ReactNode {
  return (
    <ErrorBoundary key={toolId} name="The form">
      <ToolForm toolId={toolId} checklist={<Checklist toolId={toolId} />} />
    </ErrorBoundary>
  );
}

/** The formats are loaded only for JSON that is not plainly a tool. */
function PastedText({ toolId }: { toolId: string }): ReactNode {
  const tool = useTool(toolId);
  const definition = tool && definitionOf(tool);
  const isTool = definition !== undefined && ('input_schema' in definition || builtinOf(definition) !== undefined);
  const [lastTool, setLastTool] = useState<typeof tool>();
  if (isTool && tool !== lastTool) setLastTool(tool);
  return tool && !isTool && !documentOf(tool).fault && <ImportOffer tool={tool} replaced={lastTool} />;
}

function NoTools(): ReactNode {
  const { addTool, openDialog } = useActions();
  const actions = (
    <>
      <Button variant="primary" onClick={() => addTool()}>
        Write a tool
      </Button>
      <Button onClick={() => openDialog({ kind: 'import' })}>Paste or drop</Button>
      <Button onClick={() => openDialog({ kind: 'open-project' })}>Open a project or server</Button>
    </>
  );
  return (
    <EmptyState icon={Wrench} title="This workspace has no tools yet" actions={actions}>
      Start from a blank one, or drop a file or a folder here: TypeScript, Python, Claude, MCP, OpenAI, Gemini, Bedrock
      or OpenAPI.
    </EmptyState>
  );
}
