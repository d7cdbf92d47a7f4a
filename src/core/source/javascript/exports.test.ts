import { expect, test } from 'vitest';
import { fixtureTools, generate } from '../../../testing/programs';
import { projectOf } from '../project';
import { readSource } from '../read';

const readBack = (kind, tools) => readSource(projectOf({ 'tools.ts': generate(kind, tools).text }));

test.each(['hostile-text', 'typable-schemas', 'untypable-schemas'])(
  'the TypeScript export of %s reads back',
  async (name) => {
    const { tools, missed } = await readBack('typescript', fixtureTools(name));
    expect(tools.map(({ definition }) => definition)).toEqual(fixtureTools(name));
    expect([...missed, ...tools.flatMap(({ unread }) => unread)]).toEqual([]);
  },
);

test.each(['hostile-text', 'typable-schemas'])('the Zod export of %s reads back', async (name) => {
  const outline = ({ name, description = '', input_schema: { properties = {}, required = [] } = {} }) => [
    name,
    description,
    new Set([...Object.keys(properties), ...required]),
  ];
  const { tools, missed } = await readBack('zod', fixtureTools(name));
  expect(tools.map(({ definition }) => outline(definition))).toEqual(fixtureTools(name).map(outline));
  expect([...missed, ...tools.flatMap(({ unread }) => unread)]).toEqual([]);
});
