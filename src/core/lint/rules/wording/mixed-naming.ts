import { SOURCES } from '../../../claude/sources';
import { mapInSteps } from '../../../steps';
import { nameWords } from '../../../wording/terms';
import { nameList } from '../../../words';
import type { CostlyRule } from '../../rule';
import { exampleTool } from './examples';

interface Style {
  readonly label: string;
  readonly pattern: RegExp;
  spell(words: readonly string[]): string;
}

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** A single word fits every style, and a name such as `github_listRepos` has a prefix, so neither is in any. */
const STYLES: readonly Style[] = [
  { label: 'snake_case', pattern: /^[a-z\d]+_[a-z\d_]+$/, spell: (words) => words.join('_') },
  { label: 'kebab-case', pattern: /^[a-z\d]+-(?!.*--)[a-z\d-]+$/, spell: (words) => words.join('-') },
  {
    label: 'camelCase',
    pattern: /^[a-z][a-z\d]*[A-Z][a-zA-Z\d]*$/,
    spell: ([first = '', ...rest]) => first + rest.map(capitalised).join(''),
  },
  {
    label: 'PascalCase',
    pattern: /^[A-Z][a-z\d]+[A-Z][a-zA-Z\d]*$/,
    spell: (words) => words.map(capitalised).join(''),
  },
];

export const mixedNaming: CostlyRule = {
  id: 'mixed-naming',
  scope: 'request',
  alsoFor: ['list', 'file'],
  costly: true,
  severity: 'hint',
  title: 'Tool names mix styles',
  reason: 'With one style, a name can be predicted from its words, by Claude and by a tool search pattern alike.',
  source: SOURCES.defineTools,
  examples: {
    bad: { tools: [exampleTool(), exampleTool({ name: 'bookPickup' })] },
    good: { tools: [exampleTool(), exampleTool({ name: 'book_pickup' })] },
  },
  *check({ tools }) {
    const styles = yield* mapInSteps(tools, ({ name, isCustom }) =>
      STYLES.find(({ pattern }) => isCustom && pattern.test(name)),
    );
    const countOf = (style: Style): number => styles.filter((each) => each === style).length;
    const usual = STYLES.reduce((most, style) => (countOf(style) > countOf(most) ? style : most));
    const odd = tools.filter((_, index) => styles[index] && styles[index] !== usual);
    if (!odd[0]) return [];
    const names = nameList(odd.map(({ name }) => name));
    const message = `Other tools are named in ${usual.label}, unlike ${names}. Keep to one style, as in ${usual.spell(nameWords(odd[0].name))}.`;
    return [{ tool: tools.indexOf(odd[0]), path: ['name'], message }];
  },
};
