import type { Json } from '../document/json';

export type HistoryKind = 'conversation' | 'eval-run' | 'eval-result' | 'proposal';

/**
 * What a workspace keeps besides its design. Only the tab that made a record writes it, so these need no conflict
 * handling. A failed write shows in the save status and does not reject.
 */
export interface HistoryStore {
  list(workspaceId: string, kind: HistoryKind): Promise<Json[]>;
  put(workspaceId: string, kind: HistoryKind, id: string, record: object): Promise<void>;
  remove(workspaceId: string, kind: HistoryKind, ids: readonly string[]): Promise<void>;
}
