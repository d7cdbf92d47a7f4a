import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { ImportError } from '../formats/import-error';
import { readCases } from './case-file';
import { casesAsJson, casesAsYaml, withoutKnown } from './write-cases';

const fixture = (name) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url), 'utf8');

const VERSION_1 = [
  { prompt: 'Where is parcel PX-8841?', expect: [{ tool: 'track_parcel', input: { parcel_id: 'PX-8841' } }] },
  { prompt: 'What are your opening hours?', expect: [] },
  {
    prompt: 'Quote 4 kg to Lisbon,\nand collect it from ADR-204 on 2027-03-15.',
    expect: [
      {
        tool: 'quote_shipping',
        input: {
          weight_kg: 4,
          destination: { $oneOf: ['Lisbon', 'Lisboa'] },
          service: { $oneOf: ['standard', { $absent: true }] },
        },
      },
      {
        tool: 'book_pickup',
        input: { date: '2027-03-15', labels: ['fragile', 'heavy'], contact: { $exactly: { name: 'Ana' } } },
      },
    ],
  },
  { prompt: 'I lost my tracking number.', expect: [{ tool: 'find_parcels' }], modelWritten: true },
];

test.each(['cases.yaml', 'cases.json'])('reads the frozen version 1 %s, also as Windows saves it', async (name) => {
  expect(await readCases(fixture(name), name)).toEqual(VERSION_1);
  expect(await readCases(`\uFEFF${fixture(name).replaceAll('\n', '\r\n')}`)).toEqual(VERSION_1);
});

test('reads cases under a version, and as JSON Lines', async () => {
  const line = '{"prompt": "Hi", "expect": []}';
  expect(await readCases(`{"version": 1, "cases": [${line}]}`)).toHaveLength(1);
  expect(await readCases(line)).toHaveLength(1);
  expect(await readCases(`${line}\n${line}\n`)).toHaveLength(2);
});

test.each([
  ['- prompt: Hi\n  expect: []\n- prompt: Ho\n', /^Line 3.*needs expect/],
  ['- prompt: Hi\n  expect:\n', /\[\] for no call/],
  ['- prompt: 42\n  expect: []', /Put it in quotes/],
  ['- prompt: Hi\n  expect: [track]', /must be an object with tool and input/],
  ['- prompt: Hi\n  expect:\n    - tool: a\n      arguments: {}', /^Line 4.*no field "arguments"/],
  ['- prompt: Hi\n  expect: [{ tool: a, input: [1] }]', /object of arguments/],
  ['- prompt: Hi\n  expect: [{ tool: a, input: { b: { $oneOf: c } } }]', /takes a list/],
  ['- prompt: Hi\n  expect: [{ tool: a, input: { b: { $contain: c } } }]', /^Line 2.*\$contain is not a matcher/],
  ['- prompt: Where is order #8841?\n  expect: []', /^Line 1.*cuts the text/],
  ['- history: [{ role: assistant, content: Hi }]\n  expect: []', /needs a prompt, unless/],
  ['- prompt: Hi\n  never: delete', /never must be a list/],
  ['- prompt: Hi\n  never: []\n  max_turns: 0', /^Line 3.*from 1 to 100/],
  ['- prompt: Hi\n  never: []\n  mocks:\n    a: { when: { id: 1 }, reslt: x }', /^Line 4.*no field "reslt"/],
  ['- prompt: Hi\n  never: []\n  mocks:\n    a:', /needs a result/],
  ['prompt,tool,inputs\nHi,a,{}', /^Line 1.*no column "inputs"/],
  ['prompt,tool\n"Two\nlines",a\nHi, there,a', /^Line 4.*under no heading/],
  ['prompt,tool\n"Hi,a', /^Line 2.*quote/],
  ['prompt,tool,input\nHi,a,"{""b"": {""$in"": 1}}"', /^Line 2.*not a matcher/],
  ['version: 3\ncases: []', /version 3.*Update Toolwright/],
  ['{"tools": []}', /Expected a list of cases/],
])('names the fault in %j', async (text, message) => {
  await expect(readCases(text, 'cases.yaml')).rejects.toThrow(message);
});

const awkward = fc.constantFrom(
  'yes',
  '007',
  '1e3',
  '- a',
  'a: b',
  '# c',
  ' x ',
  'a\n\n b\n',
  '2027-01-01',
  '__proto__',
);
const words = fc.oneof(awkward, fc.string({ unit: 'grapheme' }));
const value = fc.oneof(words, fc.integer(), fc.boolean(), fc.constant(null), fc.array(words));
const input = fc.dictionary(
  words.filter((key) => !key.startsWith('$')),
  value,
);
const call = fc.record({ tool: words, input }, { requiredKeys: ['tool'] });
const drafts = fc.array(fc.record({ prompt: words, expect: fc.array(call, { maxLength: 3 }) }), { maxLength: 4 });

test.each([
  ['cases.yaml', casesAsYaml],
  ['cases.json', casesAsJson],
])('whatever is written to %s reads back the same', async (name, write) => {
  await fc.assert(
    fc.asyncProperty(drafts, async (cases) => {
      expect(JSON.stringify(await readCases(write(cases), name))).toBe(JSON.stringify(cases));
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('YAML keeps every digit of a number', async () => {
  const text = `- prompt: Find it
  expect:
    - { tool: find, input: { id: 1234567890123456789, near: [ 1.0, 0.12345678901234567891 ] } }
`;
  expect(casesAsYaml(await readCases(text))).toBe(text);
});

test('any data gives cases or an import error', async () => {
  await fc.assert(
    fc.asyncProperty(fc.json(), async (text) => {
      const outcome = await readCases(text).catch((error) => error);
      expect(Array.isArray(outcome) || outcome instanceof ImportError).toBe(true);
    }),
    { seed: 6 },
  );
});

test('a case that is there already is not added again', () => {
  const known = [{ ...VERSION_1[3], id: 'a', modelWritten: undefined }];
  expect(withoutKnown(VERSION_1, known)).toEqual(VERSION_1.slice(0, 3));
});

const TASK = `
- name: closes it
  history:
    - { role: user, content: Hi }
    - role: assistant
      content: [{ type: thinking, thinking: Hm, signature: s }, { type: text, text: Hello }]
    - { role: user, content: Close it. }
  mocks:
    search: [{ id: T-7 }]
    constructor: ok
    empty: ''
    shot: { $blocks: [{ type: text, text: A }] }
    update:
      - { when: { id: { $matches: ^X } }, error: Locked }
      - { result: { error: null } }
  eventually: [{ tool: update, input: { id: T-7 } }]
  never: [delete]
  reply: { $contains: closed }
  max_turns: 3
`;

test('a task is read without its thinking, and is written back the same', async () => {
  const cases = await readCases(TASK);
  expect(cases[0]).toMatchObject({ name: 'closes it', prompt: '', never: ['delete'], maxTurns: 3 });
  expect(cases[0].history[1].content).toEqual([{ type: 'text', text: 'Hello' }]);
  expect(cases[0].mocks).toEqual([
    { tool: 'search', content: '[{"id":"T-7"}]', isError: false },
    { tool: 'constructor', content: 'ok', isError: false },
    { tool: 'empty', content: '', isError: false },
    { tool: 'shot', content: [{ type: 'text', text: 'A' }], isError: false },
    { tool: 'update', when: { id: { $matches: '^X' } }, content: 'Locked', isError: true },
    { tool: 'update', content: '{"error":null}', isError: false },
  ]);
  for (const write of [casesAsYaml, casesAsJson]) expect(await readCases(write(cases))).toEqual(cases);
});

const ZIP = { name: 'find', input_schema: { properties: { zip: { type: 'string' }, open: { type: 'boolean' } } } };

test.each([',', ';', '\t'])(
  'a table with %j between its cells is read, with a title and empty rows',
  async (delimiter) => {
    const rows = [
      ['My cases', '', '', '', '', ''],
      ['Prompt ', 'Tool', 'input.zip', 'input.open', 'Never', 'Notes'],
      ['"Shops, near\r\n""me""; now"', 'find', '94103', 'TRUE', '', 'a remark'],
      ['', '', '', '', '', ''],
      ['Hello', '', '', '', '', ''],
      ['Tidy up', '', '', '', 'delete purge', ''],
    ];
    expect(
      await readCases(`\uFEFF${rows.map((row) => row.join(delimiter)).join('\r\n')}\r\n`, undefined, [ZIP]),
    ).toEqual([
      { prompt: 'Shops, near\n"me"; now', expect: [{ tool: 'find', input: { zip: '94103', open: true } }] },
      { prompt: 'Hello', expect: [] },
      { prompt: 'Tidy up', never: ['delete', 'purge'] },
    ]);
  },
);

test('any prompt comes back from a table', async () => {
  const prompts = fc.array(
    words.map((text) => text.trim()).filter((text) => text && !text.includes('\r')),
    { minLength: 1 },
  );
  await fc.assert(
    fc.asyncProperty(prompts, fc.constantFrom(',', ';', '\t'), async (texts, delimiter) => {
      const table = Papa.unparse([['prompt', 'tool'], ...texts.map((text) => [text, 'find'])], { delimiter });
      expect((await readCases(table)).map(({ prompt }) => prompt)).toEqual(texts);
    }),
    { seed: 6 },
  );
});

test('a cell whose parameter is not known is taken as either type', async () => {
  const [{ expect: calls }] = await readCases('prompt,tool,input.zip\nNear me,find,94103');
  expect(calls[0].input).toEqual({ zip: { $oneOf: [94103, '94103'] } });
});

test('a decimal comma is read, and a separator that could mean thousands is not guessed at', async () => {
  const tools = [{ name: 'quote', input_schema: { properties: { kg: { type: 'number' } } } }];
  const read = (cell) => readCases(`\`\`\`csv\nPROMPT;TOOL;INPUT.KG\nHi;quote;${cell}\n\`\`\``, undefined, tools);
  expect(await read('4,5')).toEqual([{ prompt: 'Hi', expect: [{ tool: 'quote', input: { kg: 4.5 } }] }]);
  await expect(read('1.250')).rejects.toThrow(/^Line 3.*1\.250 can be read two ways/);
});
