import { expect, test } from 'vitest';
import { fixtureTools, generate } from '../../testing/programs';
import { fromPointer, valueAt } from '../document/json';
import { projectOf } from './project';
import { readSource } from './read';

async function readBack(kind, tools) {
  const file = kind.includes('python') ? 'tools.py' : 'tools.ts';
  const reading = await readSource(projectOf({ [file]: generate(kind, tools).text }));
  expect([...reading.missed, ...reading.tools.flatMap(({ unread }) => unread)]).toEqual([]);
  return reading.tools.map(({ definition }) => definition);
}

const NAMES = ['hostile-text', 'typable-schemas', 'untypable-schemas'];
const core = ({ name, description = '', input_schema }) => ({ name, description, input_schema });

test.each(['typescript', 'python'].flatMap((kind) => NAMES.map((name) => [kind, name])))(
  'the %s export of %s reads back',
  async (kind, name) => expect(await readBack(kind, fixtureTools(name))).toEqual(fixtureTools(name)),
);

test.each(['mcp-typescript', 'mcp-python'].flatMap((kind) => NAMES.map((name) => [kind, name])))(
  'the %s export of %s reads back',
  async (kind, name) =>
    expect((await readBack(kind, fixtureTools(name))).map(core)).toEqual(fixtureTools(name).map(core)),
);

const KEYWORDS = /^(description|type|required|m(in|ax)(imum|Length|Items))$/;

/** What a schema says at each place, however its references and unions are spelled. */
function statements(schema, root, at = '', depth = 0) {
  if (typeof schema !== 'object' || depth > 6) return [];
  const within = (inner, step = '') => statements(inner, root, at + step, depth + Number(step !== ''));
  const { $ref, enum: values = [], properties = {}, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  const target = $ref && valueAt(root, fromPointer(decodeURIComponent($ref.slice(1))));
  return [
    ...Object.entries(schema).flatMap(([key, value]) =>
      // An enum's values say what type they have.
      KEYWORDS.test(key) && !(key === 'type' && schema.enum)
        ? [value].flat().map((each) => [at, key, each].join(' '))
        : [],
    ),
    ...[...values, ...('const' in schema ? [schema.const] : [])].map((each) => `${at} is ${JSON.stringify(each)}`),
    ...Object.entries(properties).flatMap(([key, each]) => within(each, `/${key}`)),
    ...within(items, '[]'),
    ...[target, ...anyOf, ...oneOf, ...allOf].flatMap((each) => within(each)),
  ];
}

// Zod and Pydantic spell a schema in their own way, so these two are compared by what they say.
test.each(['zod', 'python-decorator'].flatMap((kind) => NAMES.slice(0, 2).map((name) => [kind, name])))(
  'the %s export of %s reads back, and says all that the tools did',
  async (kind, name) => {
    const said = (tools) =>
      tools
        .map(core)
        .flatMap(({ name, description, input_schema }) => [
          `${name}: ${description}`,
          ...statements(input_schema, input_schema, name),
        ]);
    const read = new Set(said(await readBack(kind, fixtureTools(name))));
    expect(said(fixtureTools(name)).filter((each) => !read.has(each))).toEqual([]);
  },
);
