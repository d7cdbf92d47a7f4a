import { toJsonSchema } from '@valibot/to-json-schema';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readTools } from '../formats/read';
import { requestsToCheck } from '../formats/subjects';
import { check, checkQuickly } from '../lint/check';
import { sendingTarget, subjectOf } from '../lint/target';
import { LEVELS } from '../workspace/levels';
import { newTool, newWorkspace } from '../workspace/workspace';
import { CONFIG, RULE_LEVELS } from './definition';
import { readConfig } from './read';
import { settingsOf, withConfig, writeConfig as write } from './workspace';

const writeConfig = (text, workspace) => write(text, settingsOf(workspace, readConfig(text ?? '{}')));

const FILE = `{
  // What the support agent is sent.
  "paths": ["src"],
  "model": "claude-haiku-4-5",
  "rules": {
    "description-missing": "error", // Agreed with the team.
    "look-alike": "warning"
  },
  "toolRules": { "elsewhere": { "look-alike": "off" }, "track": { "description-short": "off" } }
}
`;

const tool = (name, description?) => ({ name, description, input_schema: { type: 'object' } });
const workspaceOf = (...names) => ({
  ...newWorkspace('Depot'),
  tools: names.map((name) => newTool(JSON.stringify(tool(name)))),
});

const FAULTS = [
  ['{\n  "path": ["src"]\n}', 'Line 2, column 3: /path is not a setting. Write "paths" if you meant that.'],
  ['{"tools": {}}', 'Write "toolRules"'],
  ['{"plugins": []}', 'They are $schema, paths, model'],
  ['{"look-alike": "off"}', 'put it under "rules"'],
  ['{"rules": {"look-alke": "off"}}', 'column 12: /rules/look-alke is not a rule. Write "look-alike"'],
  ['{"toolRules": {"a": {"missing-description": "off"}}}', 'Write "description-missing"'],
  ['{"rules": {"look-alike": "warn"}}', '/rules/look-alike should be off, hint, warning or error.'],
  ['{"rules": []}', '/rules should be an object, not a list.'],
  ['{"host": "aws"}', '/host should be api, bedrock'],
  ['{"tokenCeiling": 1.5}', '/tokenCeiling should be a whole number from 1.'],
  ['{"tokenCeiling": "9"}', '/tokenCeiling should be a number.'],
  ['{"paths": "src"}', '/paths should be a list.'],
  ['{"paths": []}', '/paths should not be empty.'],
  ['[]', 'It should be an object'],
];

describe('reading', () => {
  it('gives the same with a byte-order mark and CRLF', () => {
    expect(readConfig(FILE)).toMatchObject({ paths: ['src'], rules: { 'look-alike': 'warning' } });
    expect(readConfig(`\uFEFF${FILE.replaceAll('\n', '\r\n')}`)).toEqual(readConfig(FILE));
  });

  it.each([
    ...FAULTS,
    ['\uFEFF{\r\n"model": "a",\r\n"model": "b"}', 'Line 3, column 1'],
    ['{"model": process.exit()}', 'Line 1, column 11'],
    ['{"__proto__": {}}', 'is not a setting'],
    ['{"toolRules": {"constructor": {"nothing": "off"}}}', 'is not a rule'],
  ])('refuses %j', (text, message) => {
    expect(() => readConfig(text)).toThrow(message);
  });
});

describe('the JSON Schema', () => {
  const schema = {
    title: 'Toolwright settings',
    allowComments: true,
    ...toJsonSchema(CONFIG, { definitions: { levels: RULE_LEVELS } }),
  };

  it('is the one that is shipped', async () => {
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../public/config.schema.json');
  });

  it('agrees with the reader', () => {
    const accepts = new Ajv({ strict: false }).compile(schema);
    expect(accepts(readConfig(FILE))).toBe(true);
    expect(FAULTS.filter(([text]) => accepts(JSON.parse(text)))).toEqual([]);
  });
});

describe('checking', () => {
  async function found(config, tools, more = {}) {
    const [{ subjects, target }] = requestsToCheck(await readTools(JSON.stringify(tools)), config);
    const problems = await check(subjects, { ...target, ...more }, async () => ({}));
    return problems
      .filter(({ rule }) => /^description-(short|missing)|token|tool-name/.test(rule))
      .map(({ toolId = 'all', rule, severity }) => `${toolId} ${rule} ${severity}`);
  }
  const tools = [tool('track', ' \u200b'), tool('book', 'Pickups.'), tool('constructor')];

  it('fails an empty description only when asked, and leaves a short one a hint', async () => {
    expect((await found({}, tools)).join()).not.toContain('missing');
    expect(await found({ rules: { 'description-missing': 'error' } }, tools)).toEqual([
      '0 description-missing error',
      '1 description-short hint',
      '2 description-missing error',
    ]);
  });

  it("puts a tool's own level first, also when only errors are wanted", async () => {
    const config = { rules: { 'description-short': 'off' }, toolRules: { track: { 'description-missing': 'error' } } };
    expect(await found(config, tools)).toEqual(['0 description-missing error']);
    expect(await found(config, tools, { errorsOnly: true })).toEqual(['0 description-missing error']);
  });

  it('holds the loaded tools to the ceiling, at a level that can be lowered', async () => {
    const long = tool('track', 'Finds where a parcel is now, and says when it will arrive. '.repeat(20));
    expect(await found({ tokenCeiling: 100 }, [long])).toEqual(['all token-ceiling error']);
    expect(await found({ tokenCeiling: 1000 }, [long])).toEqual([]);
    expect(await found({ tokenCeiling: 100 }, [{ ...long, defer_loading: true }])).toEqual([]);
    const rules = { 'token-ceiling': 'warning' };
    expect(await found({ tokenCeiling: 100, rules }, [long])).toEqual(['all token-ceiling warning']);
  });

  it('neither hides what the API would reject, nor stops a request that it would take', async () => {
    const rules = { 'tool-name': 'off', 'description-short': 'off' };
    expect(await found({ rules }, [tool('a b')])).toEqual(['0 tool-name error']);
    const strict = { ...newTool(JSON.stringify(tool('track'))), levels: { 'description-short': 'error' } };
    const request = { model: 'claude-haiku-4-5', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] };
    expect(checkQuickly([subjectOf(strict)], sendingTarget(request))).toEqual([]);
  });
});

describe('a workspace', () => {
  const opened = withConfig(workspaceOf('track', 'book'), readConfig(FILE));

  it('writes nothing that was not changed', () => {
    expect(opened).toMatchObject({ settings: { model: 'claude-haiku-4-5' }, levels: { 'look-alike': 'warning' } });
    expect(writeConfig(FILE, opened)).toBe(FILE);
  });

  it('edits the file in place, with its comments, mark and line ends', () => {
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const edited = { ...opened, levels: { 'look-alike': 'off', 'description-missing': 'error', gone: 'off' } };
    expect(writeConfig(windows(FILE), edited)).toBe(windows(FILE.replace('"warning"', '"off"')));
  });

  it("moves a tool's levels when it is renamed", () => {
    const renamed = { ...opened.tools[0], text: JSON.stringify(tool('find')), origin: { name: 'track' } };
    expect(writeConfig(FILE, { ...opened, tools: [renamed] })).toBe(FILE.replace('"track"', '"find"'));
  });

  it('takes a change on disk, and keeps what was set in the page', () => {
    const edited = { ...opened, tokenCeiling: 900, levels: { ...opened.levels, unread: 'error' } };
    const onDisk = readConfig(FILE.replace('"look-alike": "warning"', '"old-draft": "off"'));
    const { levels, tokenCeiling, tools } = withConfig(edited, onDisk, readConfig(FILE));
    expect(levels).toEqual({ 'description-missing': 'error', unread: 'error', 'old-draft': 'off' });
    expect([tokenCeiling, tools === edited.tools]).toEqual([900, true]);
  });

  it('reads back whatever it wrote, over any earlier file', () => {
    const names = ['track', 'constructor', '__proto__'];
    const levels = fc.dictionary(fc.constantFrom('look-alike', 'unread', 'old-draft'), fc.constantFrom(...LEVELS), {
      noNullPrototype: true,
    });
    const optional = (...values) => fc.constantFrom(undefined, ...values);
    const settings = fc.tuple(levels, optional(5, 900), optional('bedrock'), fc.tuple(levels, levels, levels));
    const blank = workspaceOf(...names);
    const made = ([own, tokenCeiling, host, ofTools]) => ({
      ...blank,
      levels: own,
      tokenCeiling,
      settings: { ...blank.settings, host },
      tools: blank.tools.map((entry, index) => ({ ...entry, levels: ofTools[index] })),
    });
    const property = fc.property(optional(FILE, '{}'), fc.array(settings, { maxLength: 3 }), (start, steps) => {
      let text = start;
      for (const workspace of steps.map(made)) {
        text = writeConfig(text, workspace);
        expect(withConfig(blank, readConfig(text ?? '{}'))).toEqual(workspace);
        expect(writeConfig(text, workspace)).toBe(text);
      }
    });
    fc.assert(property, { seed: 16, numRuns: 150 });
  });
});
