import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { LONGEST_SEARCH, type Search, searchKindOf, TOOLS_PER_SEARCH } from '../../core/budget/deferral';
import { isCustomTool } from '../../core/claude/tool-fields';
import { asString, type JsonObject } from '../../core/document/json';
import { type Hit, searchByPattern, searchByWords } from '../../core/wording/tool-search';
import { formatCount, plural } from '../../core/words';
import { definitionOf } from '../../core/workspace/tools';
import { useEnabledTools, useOfferedTools } from '../../store/evals/cases';
import { useActions, useApp } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { useUnsent } from '../../store/unsent';
import { type Answer, useAnswer } from '../../store/use-answer';
import { Badge } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import { TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import styles from './tool-search.module.css';

const KINDS = [
  { value: 'query', label: 'Words' },
  { value: 'pattern', label: 'Regex' },
] as const;
const MOST_LISTED = 20;

export function ToolSearchDialog({ search: given, toolName }: DialogProps['tool-search']): ReactNode {
  const { closeDialog, reveal } = useActions();
  const entries = useEnabledTools();
  const offered = useOfferedTools();
  const [tools, areDeferred] = useMemo(() => {
    const deferred = offered.filter(({ defer_loading }) => defer_loading === true);
    return deferred.length > 0 ? [deferred, true] : [offered.filter(isCustomTool), false];
  }, [offered]);
  // What was typed is still here after a visit to a tool's description.
  const [remembered, remember] = useUnsent('tool-search');
  const [search, setSearch] = useState<Search>(
    given ?? { kind: offered.map(searchKindOf).find(Boolean) ?? 'query', text: remembered },
  );
  const { value: hits, failure: fault } = useHits(tools, search);
  const { kind, text } = search;
  const sought = tools.find(({ name }) => toolName !== undefined && name === toolName);

  function edit(tool: JsonObject): void {
    const entry = entries.find((each) => definitionOf(each) === tool);
    remember(text);
    closeDialog();
    if (entry) reveal(entry.id, ['description']);
  }

  function type(typed: string): void {
    setSearch({ kind, text: typed });
    remember(typed);
  }

  return (
    <Dialog title="Try tool search" size="large" onClose={closeDialog}>
      <div className="h-stack">
        <TextInput
          data-autofocus
          mono={kind === 'pattern'}
          aria-label="Search"
          placeholder={kind === 'pattern' ? 'A pattern, such as get_.*_status' : 'What Claude might search for'}
          value={text}
          onValue={type}
        />
        <Segmented
          label="Kind of search"
          value={kind}
          options={KINDS}
          onValue={(next) => setSearch({ kind: next, text })}
        />
      </div>
      <p className={styles.muted}>
        <Badge>Approximation</Badge> It runs offline on the names, descriptions and parameters of{' '}
        {areDeferred
          ? plural(tools.length, 'deferred tool')
          : `${plural(tools.length, 'tool')}, as if they were deferred`}
        . How the API splits and ranks them is not published, so only an eval shows what it really finds.
      </p>
      {text.length > LONGEST_SEARCH[kind] && (
        <Notice tone="warning">The API takes at most {LONGEST_SEARCH[kind]} characters here.</Notice>
      )}
      {fault && <Notice tone="error">{fault}</Notice>}
      {hits && sought && <Sought tool={sought} hits={hits} kind={kind} onEdit={() => edit(sought)} />}
      <p role="status">{hits && summaryOf(hits.length, kind)}</p>
      {hits && (
        <ol aria-label="Tools found" className="bare-list">
          {hits.slice(0, MOST_LISTED).map(({ tool, matched }, index) => (
            <li key={index}>
              <button type="button" className={styles.hit} onClick={() => edit(tool)}>
                <code>{asString(tool.name)}</code>
                <span className={styles.muted}>{matched.join(', ')}</span>
                {isBroughtUp(index, hits, kind) && <Badge tone="ok">Brought up</Badge>}
                <span className={styles.description}>{asString(tool.description)}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </Dialog>
  );
}

/** The last answer stands until the next is in, so that the list does not flicker. */
function useHits(tools: readonly JsonObject[], { kind, text }: Search): Partial<Answer<readonly Hit[]>> {
  const { checkInput } = useApp().services;
  const search = useCallback(
    (signal: AbortSignal) => {
      if (!text.trim()) return undefined;
      return kind === 'query' ? searchByWords(tools, text) : searchByPattern(tools, text, checkInput, signal);
    },
    [tools, kind, text, checkInput],
  );
  const answer = useAnswer(search);
  return text.trim() ? answer : {};
}

/** The order of a pattern's matches is not published, so among too many none is sure. */
function isBroughtUp(index: number, hits: readonly Hit[], kind: Search['kind']): boolean {
  return index >= 0 && (kind === 'query' ? index < TOOLS_PER_SEARCH : hits.length <= TOOLS_PER_SEARCH);
}

function summaryOf(count: number, kind: Search['kind']): string {
  if (count === 0) return 'No tool matches.';
  const matches = plural(count, 'tool matches', 'tools match');
  if (count <= TOOLS_PER_SEARCH) return `${matches}.`;
  const listed = count > MOST_LISTED ? `, and ${MOST_LISTED} are listed` : '';
  const which =
    kind === 'query'
      ? `the best ${TOOLS_PER_SEARCH}`
      : `${TOOLS_PER_SEARCH} of them, in an order that is not published`;
  return `${matches}${listed}. Unless Claude asks for more, a search brings up ${which}.`;
}

interface SoughtProps {
  tool: JsonObject;
  hits: readonly Hit[];
  kind: Search['kind'];
  onEdit: () => void;
}

/** How the tool that an eval missed does. */
function Sought({ tool, hits, kind, onEdit }: SoughtProps): ReactNode {
  const index = hits.findIndex((hit) => hit.tool === tool);
  const isFound = isBroughtUp(index, hits, kind);
  function verdict(): string {
    if (isFound) return 'is brought up here.';
    if (index < 0) return 'does not match. Describe it in the words that Claude searches for.';
    return kind === 'query'
      ? `is number ${formatCount(index + 1)}, so it is not brought up.`
      : 'matches, but may be crowded out.';
  }
  return (
    <Notice tone={isFound ? 'ok' : 'warning'}>
      <code>{asString(tool.name)}</code> {verdict()} <LinkButton onClick={onEdit}>Edit it</LinkButton>
    </Notice>
  );
}
