import { useMemo } from 'react';
import type { JsonObject } from '../../core/document/json';
import { toolsByName } from '../../core/evals/offered';
import { memoize } from '../../core/memoize';
import { plural } from '../../core/words';
import type { CaseDraft, EvalCase } from '../../core/workspace/cases';
import { definitionsOf, enabledTools } from '../../core/workspace/tools';
import { newId, type ToolEntry } from '../../core/workspace/workspace';
import type { Actions } from '../app';
import { useActions, useAppState } from '../hooks';
import type { ChangeOptions } from '../workspace-actions';

export interface CaseActions {
  /** Returns the new ids. */
  addCases: (drafts: readonly CaseDraft[], announce?: string) => string[];
  /** Edits to the same `field` in quick succession are one undo step. */
  editCase: (id: string, patch: Partial<CaseDraft>, field?: string) => void;
  deleteCases: (ids: ReadonlySet<string>) => void;
}

export function caseActions({ change }: Actions): CaseActions {
  function changeCases(
    label: string,
    update: (cases: readonly EvalCase[]) => EvalCase[],
    options: ChangeOptions,
  ): void {
    change(label, (workspace) => ({ ...workspace, cases: update(workspace.cases) }), options);
  }
  return {
    addCases(drafts, announce) {
      const added = drafts.map((draft) => ({ ...draft, id: newId() }));
      changeCases(`Add ${plural(added.length, 'case')}`, (cases) => [...cases, ...added], { announce });
      return added.map(({ id }) => id);
    },
    editCase(id, patch, field) {
      const edit = (evalCase: EvalCase): EvalCase => (evalCase.id === id ? { ...evalCase, ...patch } : evalCase);
      changeCases('Edit a case', (cases) => cases.map(edit), { coalesce: field && `${id} ${field}` });
    },
    deleteCases(ids) {
      const what = plural(ids.size, 'case');
      changeCases(`Delete ${what}`, (cases) => cases.filter(({ id }) => !ids.has(id)), {
        announce: `Deleted ${what}.`,
      });
    },
  };
}

export function useCaseActions(): CaseActions {
  const actions = useActions();
  return useMemo(() => caseActions(actions), [actions]);
}

const switchedOn = memoize((tools: readonly ToolEntry[]) => enabledTools({ tools }));

/** The tools that a run would send now. */
export function useEnabledTools(): readonly ToolEntry[] {
  return useAppState(({ workspace }) => switchedOn(workspace.tools));
}

export function useOfferedTools(): readonly JsonObject[] {
  return definitionsOf(useEnabledTools());
}

export function useOfferedNames(): string[] {
  return [...toolsByName(useOfferedTools()).keys()].filter(Boolean);
}
