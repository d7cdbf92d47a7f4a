import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { usePart } from '../hooks';
import { workspacePart } from '../parts';

/** One model's results in one run. */
export interface SideRef {
  readonly runId: string;
  readonly model: string;
}

export interface CaseFilter {
  readonly label: string;
  readonly caseIds: ReadonlySet<string>;
}

/** What the Evals view shows. It outlives the view, so a trip to Design and back finds everything as it was. */
export interface EvalsScreen {
  readonly tab: 'cases' | 'tools' | 'compare';
  /** Absent follows the latest run. */
  readonly viewed?: Partial<SideRef>;
  /** What the viewed run is compared with. Absent picks the nearest that fits. */
  readonly baseline?: SideRef;
  readonly filter?: CaseFilter;
  readonly search: string;
  readonly openCaseId?: string;
  readonly selected: ReadonlySet<string>;
  readonly scope: 'all' | 'failed' | 'selected';
  /** Absent follows the workspace's model. */
  readonly models?: readonly string[];
  readonly repeat: number;
}

export const SCREEN = workspacePart(() =>
  createStore<EvalsScreen>(() => ({ tab: 'cases', search: '', selected: new Set(), scope: 'all', repeat: 1 })),
);

export function useScreen<Value>(selector: (screen: EvalsScreen) => Value): Value {
  return useStore(usePart(SCREEN), selector);
}

export function useSetScreen(): (patch: Partial<EvalsScreen>) => void {
  return usePart(SCREEN).setState;
}
