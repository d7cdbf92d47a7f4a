import { equalJson } from '../document/json';
import { type Subject, subjectOf } from '../lint/target';
import { memoize } from '../memoize';
import type { ToolEntry, Workspace } from '../workspace/workspace';

/** A tool as its file, source or server had it when it was last read. */
const asRead = memoize((tool: ToolEntry): Subject => {
  const { text = tool.text, extras } = tool.origin ?? {};
  const isUntouched = tool.enabled && text === tool.text && equalJson(extras, tool.extras);
  return subjectOf(isUntouched ? tool : { ...tool, text, extras, enabled: true });
});

/** The tools that a workspace took from elsewhere, as they were there and in that order, with those deleted since. */
export function originsOf({ tools, deleted, catalogues = [] }: Workspace): Subject[] {
  const keyOf = ({ origin }: ToolEntry): string => `${origin?.catalogue}\n${origin?.name}`;
  const listed = catalogues.flatMap(({ name, toolNames }) => toolNames.map((toolName) => `${name}\n${toolName}`));
  const ranks = new Map(listed.map((key, rank) => [key, rank]));

  const held = tools.filter(({ origin }) => origin);
  const heldKeys = new Set(held.map(keyOf));
  const gone = deleted.flatMap(({ tool }) =>
    tool && ranks.has(keyOf(tool)) && !heldKeys.has(keyOf(tool)) ? tool : [],
  );
  const rankOf = (tool: ToolEntry): number => ranks.get(keyOf(tool)) ?? listed.length;
  return [...held, ...new Map(gone.map((tool) => [keyOf(tool), tool])).values()]
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(asRead);
}
