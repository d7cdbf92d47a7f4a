import Editor from '@monaco-editor/react';
import { type ReactNode, useEffect, useState } from 'react';
import { useApp } from '../../store/hooks';
import { useIsDark } from '../../ui/environment';
import styles from './JsonEditor.module.css';
import type { monaco } from './monaco';
import { showProblems } from './problems';
import { syncText } from './text';

const REM = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Tool JSON',
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 0.75 * REM,
  lineHeight: 1.25 * REM,
  padding: { top: 12, bottom: 12 },
  lineNumbers: 'off',
  lineDecorationsWidth: 14,
  folding: false,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { highlightActiveIndentation: false },
  renderLineHighlight: 'none',
  occurrencesHighlight: 'off',
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, useShadows: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
  quickSuggestions: { strings: true, other: true },
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: 'off',
  fixedOverflowWidgets: true,
  links: false,
  dropIntoEditor: { enabled: false },
  tabSize: 2,
};

/** Tab indents, so Escape followed by Tab is the way out for someone without a pointer. */
function letTabLeaveAfterEscape(editor: monaco.editor.IStandaloneCodeEditor): void {
  editor.onKeyUp(({ browserEvent: { key } }) => editor.updateOptions({ tabFocusMode: key === 'Escape' }));
}

/** After a typed bracket, Enter means a new line, not the `{}` that was on offer. */
function closeSuggestionsOnBracket(editor: monaco.editor.IStandaloneCodeEditor): void {
  editor.onKeyDown(({ browserEvent: { key } }) => {
    if (key === '{' || key === '[') editor.trigger('toolwright', 'hideSuggestWidget', null);
  });
}

export function JsonEditor({ toolId }: { toolId: string }): ReactNode {
  const app = useApp();
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();

  // One model serves every tool. The store holds the text and its history, so nothing is lost by reusing it.
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    const bindings = [syncText(editor, model, app, toolId), showProblems(model, app, toolId)];
    return () => bindings.forEach((unbind) => unbind());
  }, [editor, app, toolId]);

  return (
    <div className={styles.editor}>
      <Editor
        defaultLanguage="json"
        theme={useIsDark() ? 'toolwright-dark' : 'toolwright-light'}
        options={OPTIONS}
        loading={null}
        onMount={(mounted) => {
          letTabLeaveAfterEscape(mounted);
          closeSuggestionsOnBracket(mounted);
          setEditor(mounted);
        }}
      />
    </div>
  );
}
