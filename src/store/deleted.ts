import { titleOf } from '../core/evals/describe';
import { listOf, plural } from '../core/words';
import { withErased, withRestored } from '../core/workspace/deleted';
import { labelOf } from '../core/workspace/tools';
import type { Deleted } from '../core/workspace/workspace';
import type { AppCore } from './app';

const idsOf = (items: readonly Deleted[]): Set<string> => new Set(items.map(({ id }) => id));

export function nameOfDeleted(items: readonly Deleted[]): string {
  const [only] = items.length === 1 ? items : [];
  if (only?.tool) return labelOf(only.tool);
  const title = only?.evalCase && titleOf(only.evalCase);
  if (title) return `“${title}”`;
  const tools = items.filter(({ tool }) => tool).length;
  const counts = Object.entries({ tool: tools, 'eval case': items.length - tools }).filter(([, count]) => count > 0);
  return listOf(counts.map(([noun, count]) => plural(count, noun)));
}

export function restoreDeleted({ store, actions }: AppCore, items: readonly Deleted[]): void {
  const restored = withRestored(store.getState().workspace, idsOf(items));
  const off = new Set(restored.tools.filter(({ enabled }) => !enabled).map(({ id }) => id));
  const namesakes = items.filter(({ id, tool }) => tool?.enabled && off.has(id));
  const note = namesakes.length > 0 ? ` Switched off, since the name is in use: ${nameOfDeleted(namesakes)}.` : '';
  const what = nameOfDeleted(items);
  const select = items.find(({ tool }) => tool)?.id;
  actions.change(`Restore ${what}`, () => restored, { select, announce: `Restored ${what}.${note}` });
}

export function eraseDeleted({ actions }: AppCore, items: readonly Deleted[]): void {
  const what = nameOfDeleted(items);
  actions.change(`Erase ${what}`, (workspace) => withErased(workspace, idsOf(items)), { announce: `Erased ${what}.` });
}
