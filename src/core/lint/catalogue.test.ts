import { expect, it } from 'vitest';
import { printJson } from '../document/print';
import { CATALOGUE } from './catalogue';

const INTRODUCTION = `# Rules

<!-- Generated from the rules. After changing one: npx vitest run --project unit catalogue --update -->

Each rule is listed at its highest level. It reports at a lower one where the verdict depends on the model or the sources
are unsure. [Checking](checking.md) explains the levels, fixes and how to set a rule's level.`;

const escaped = (text) => text.replace(/[\\*$<|]/g, '\\$&');
const LONGEST_EXAMPLE = 600;
const shortened = (text) => (text.length > LONGEST_EXAMPLE ? `${text.slice(0, 200)}…` : text);
const example = (label, value) => `// ${label}\n${shortened(printJson(value, { indent: '' }))}`;

const levelOf = ({ severity, isOptIn }) => (isOptIn ? 'off' : severity);

function section({ id, severity, title, reason, source, examples, isOptIn }) {
  const parts = [
    `### ${id}`,
    `**${escaped(title)}** (${levelOf({ severity, isOptIn })}). ${escaped(reason)} [Source](${source})`,
  ];
  if (!examples) return parts;
  const onModel = [examples.model, examples.host].map((name) => (name ? ` on ${name}` : '')).join('');
  const given = examples.settings?.tokenCeiling ? ` with a ceiling of ${examples.settings.tokenCeiling}` : '';
  const lines = [
    '```jsonc',
    example(`Reported${onModel}${given}`, examples.bad),
    example('Fine', examples.good),
    '```',
  ];
  return [...parts, lines.join('\n')];
}

function table(rules) {
  const rows = rules.map(({ id, title, ...rule }) => `| [${id}](#${id}) | ${levelOf(rule)} | ${escaped(title)} |`);
  return ['| Rule | Level | Reports when |', '| --- | --- | --- |', ...rows].join('\n');
}

it('is what docs/rules.md says', async () => {
  const groups = CATALOGUE.flatMap(({ title, rules }) => [`## ${title}`, table(rules), ...rules.flatMap(section)]);
  await expect(`${[INTRODUCTION, ...groups].join('\n\n')}\n`).toMatchFileSnapshot('../../../docs/rules.md');
});
