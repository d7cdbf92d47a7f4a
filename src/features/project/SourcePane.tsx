import { X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { clipped, messageOf } from '../../core/words';
import type { SourceLine } from '../../core/workspace/tool-origin';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useTool } from '../../store/hooks';
import { useReached } from '../../store/project/hooks';
import { useShowSource, useSourceView } from '../../store/project/source-view';
import { IconButton } from '../../ui/Button';
import { EmptyState } from '../../ui/notices';
import { Pane } from '../../ui/Pane';
import styles from './project.module.css';
import { useUpstream } from './use-upstream';

/** A bundle has more lines, and longer ones, than a page can lay out at once. */
const LINES_BEFORE = 60;
const LINES_AFTER = 240;
const LONGEST_LINE = 4000;

/** The file round a tool's declaration, as it was last read. */
export function SourcePane({ toolId }: { toolId: string }): ReactNode {
  const tool = useTool(toolId);
  return tool?.origin?.place && <Lines tool={tool} place={tool.origin.place} />;
}

function Lines({ tool, place: own }: { tool: ToolEntry; place: SourceLine }): ReactNode {
  const showSource = useShowSource();
  const view = useSourceView();
  const asked = view.asked?.toolId === tool.id ? view.asked : undefined;
  const upstream = useUpstream(tool);
  const { file, line } = asked?.place ?? own;
  const { text, failure } = useText(file);
  const endLine = (typeof upstream === 'object' && upstream.endLine) || own.line;

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const target = scroller.current?.querySelector<HTMLElement>(`[data-line="${Math.max(1, line - 1)}"]`);
    if (target) scroller.current?.scrollTo({ top: target.offsetTop });
  }, [text, line, asked]);

  const lines = useMemo(() => {
    const first = Math.max(1, line - LINES_BEFORE);
    const shown = text
      ?.replace(/^\uFEFF/, '')
      .split(/\r\n?|\n/, line + LINES_AFTER)
      .slice(first - 1);
    return shown?.map((content, index) => {
      const number = first + index;
      const isOwn = file === own.file && number >= own.line && number <= endLine;
      return (
        <div
          key={number}
          className={styles.sourceLine}
          data-line={number}
          data-own={isOwn || undefined}
          data-asked={(asked && number === line) || undefined}
        >
          {clipped(content, LONGEST_LINE)}
        </div>
      );
    });
  }, [text, file, line, own, endLine, asked]);

  return (
    <Pane label="Source" className={styles.source}>
      <div className={styles.sourceHeader}>
        <span className={styles.place}>{file.split('/').at(-1)}</span>
        <span className="muted">read-only</span>
        <IconButton icon={X} label="Hide the source" className="at-end" onClick={() => showSource(false)} />
      </div>
      {failure ? (
        <EmptyState title="The source cannot be shown">{failure}</EmptyState>
      ) : (
        <div ref={scroller} role="group" aria-label={`Lines of ${file}`} tabIndex={0} className={styles.lines}>
          {lines}
        </div>
      )}
    </Pane>
  );
}

function useText(file: string): { text?: string; failure?: string } {
  const reached = useReached();
  const host = reached?.host;
  const revision = reached?.snapshot?.revision;
  const [loaded, setLoaded] = useState<{ file: string; text?: string; failure?: string }>();
  useEffect(() => {
    let isWanted = revision !== undefined;
    host?.text(file).then(
      (text) => isWanted && setLoaded({ file, text }),
      (error: unknown) => isWanted && setLoaded({ file, failure: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [host, file, revision]);
  if (!host) return { failure: 'Open the project again to see it.' };
  return loaded?.file === file ? loaded : {};
}
