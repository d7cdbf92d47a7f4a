import { SOURCES } from '../../../claude/sources';
import { asString, type Path } from '../../../document/json';
import { set } from '../../../document/operations';
import { plural } from '../../../words';
import { nodesWith } from '../../context';
import { suggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { toolWith } from '../examples';

/** Fewer indented lines than this cost too little to mention. */
const FEWEST_LINES = 3;
const MARGINS = /\n([ \t]*)(?=\S)/g;
/** Lines under a heading such as `Args:`, or in a list, are indented on purpose. */
const LEADS_A_BLOCK = /^\S.*[:{[(]\s*\n|^[-*\d].*\n/;

export const descriptionIndented: ToolRule = {
  id: 'description-indented',
  scope: 'tool',
  severity: 'hint',
  title: 'A description keeps the indentation of its source code',
  reason:
    'A docstring or a template string often reaches Claude with every line indented. That costs about two tokens a line and says nothing. The fix removes only the margin that all lines share.',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWith({ description: 'Tracks a parcel.\n\n    Args:\n        id: Its id.\n    Returns its depot.\n    ' }),
    good: toolWith({ description: 'Tracks a parcel.\n\nArgs:\n    id: Its id.\nReturns its depot.' }),
  },
  check(context) {
    const holders = [{ schema: context.tool, path: [] }, ...nodesWith(context, 'description')];
    const found: { path: Path; text: string; lines: number }[] = [];
    for (const { schema, path } of holders) {
      const text = asString(schema.description);
      const plain = text?.includes('\n') && withoutMargin(text);
      if (plain) found.push({ path: [...path, 'description'], ...plain });
    }
    const lines = found.reduce((total, each) => total + each.lines, 0);
    if (!found[0] || lines < FEWEST_LINES) return [];
    const fixes = [suggestion('Remove the indentation', ...found.map(({ path, text }) => set(path, text)))];
    return [
      {
        path: found[0].path,
        message: `${plural(lines, 'line has', 'lines have')} indentation that only costs tokens.`,
        fixes,
      },
    ];
  },
};

/** As Python's `inspect.cleandoc`: the first line has no margin of its own. */
function withoutMargin(text: string): { text: string; lines: number } | undefined {
  const margins = Array.from(text.matchAll(MARGINS), ([, margin = '']) => margin.length);
  const width = margins.reduce((least, each) => Math.min(least, each), Infinity);
  if (width < 2 || width === Infinity || LEADS_A_BLOCK.test(text)) return undefined;
  return { text: text.replace(new RegExp(`\\n[ \\t]{1,${width}}`, 'g'), '\n').trim(), lines: margins.length };
}
