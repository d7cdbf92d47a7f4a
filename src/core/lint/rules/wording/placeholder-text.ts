import { SOURCES } from '../../../claude/sources';
import { quote } from '../../../schema/describe';
import { wordingOf } from '../../../wording/description';
import { placeholderIn } from '../../../wording/placeholders';
import { nameList } from '../../../words';
import type { Remark, ToolRule } from '../../rule';
import { exampleTool } from './examples';
import { parametersOf } from './parameters';

const PLACEHOLDER_NAME =
  /^(?:(?:new|my|test|untitled|example|sample)[_-]?(?:tool|function)|tool|untitled|foo)[_-]?\d*$/i;

export function isPlaceholderName(name: string): boolean {
  return PLACEHOLDER_NAME.test(name);
}

export const placeholderText: ToolRule = {
  id: 'placeholder-text',
  scope: 'tool',
  severity: 'hint',
  title: 'Placeholder text was left in',
  reason: 'Claude takes a note such as "TODO" as all there is to know, and guesses the rest.',
  source: SOURCES.defineTools,
  examples: { bad: exampleTool({ description: 'TODO: describe this' }), good: exampleTool() },
  check(context) {
    if (!context.isCustom) return [];
    const remarks: Remark[] = [];
    if (isPlaceholderName(context.name)) {
      const message = `${context.name} is a placeholder. Name the tool for what it does, such as track_parcel.`;
      remarks.push({ path: ['name'], message });
    }
    const placeholder = placeholderIn(wordingOf(context.tool).text);
    if (placeholder) {
      const message = `${quote(placeholder)} is a placeholder. Replace it with what the tool does and when to use it.`;
      remarks.push({ path: ['description'], message });
    }
    const unfinished = parametersOf(context).filter(
      ({ name, description }) => placeholderIn(description) && description.toLowerCase() !== name.toLowerCase(),
    );
    if (unfinished[0]) {
      const names = nameList(unfinished.map(({ name }) => name));
      const message = `Placeholder text describes ${names}. Say what to pass, with an example.`;
      remarks.push({ path: [...unfinished[0].path, 'description'], message });
    }
    return remarks;
  },
};
