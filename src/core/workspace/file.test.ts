import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDocument } from '../document/parse';
import { INPUT_LIMITS } from '../input-limits';
import { isWorkspaceFile, readWorkspaceFile, workspaceFileName, writeWorkspaceFile } from './file';
import { newTool, newWorkspace } from './workspace';

const VERSION_1 = readFileSync(new URL('./fixtures/version-1/parcels.toolwright.json', import.meta.url), 'utf8');

const read = (text) => readWorkspaceFile(parseDocument(text));
const write = (texts) => writeWorkspaceFile({ ...newWorkspace('Test'), tools: texts.map(newTool) });
const textsOf = (workspace) => workspace.tools.map((tool) => tool.text);
const throughDisk = (text) => Buffer.from(text).toString();
const withoutIds = (workspace) => JSON.parse(JSON.stringify(workspace, (key, value) => (key === 'id' ? '' : value)));
const changed = (change) => JSON.stringify({ ...JSON.parse(VERSION_1), ...change });

describe('the workspace file', () => {
  it('opens the frozen version 1 file', () => {
    const workspace = read(VERSION_1);
    expect(workspace).toMatchObject({
      name: 'Parcels',
      prompt: 'Where is PX-8841?',
      settings: { model: 'claude-haiku-4-5', toolChoice: 'tool', thinking: 'enabled', thinkingBudget: 2048 },
      tools: [
        {
          enabled: true,
          levels: { 'short-description': 'off' },
          mocks: [{ content: 'No such parcel.', isError: true }],
        },
        { enabled: false, text: '{\n  "name": "half_typed",\n  "descr' },
      ],
      cases: [{ expect: [{ tool: 'track_parcel', input: { parcel_id: 'PX-8841' } }] }, { expect: [] }],
    });
    expect(workspace.tools[0].text).toMatch(/^{\n {2}"name": "track_parcel",\n.*9007199254740993.*\n}$/);
    expect(withoutIds(read(writeWorkspaceFile(workspace)))).toEqual(withoutIds(workspace));
  });

  it('keeps what rides beside a tool, and writes an unedited definition once', () => {
    const origin = {
      kind: 'source',
      catalogue: 'depot',
      name: 'a',
      place: { file: 'a.py', line: 3 },
      text: '{"name": "track"}',
    };
    const beside = {
      extras: { _meta: { id: 9007199254740993n } },
      origin,
      unread: [{ pointer: '', reason: 'Wrapped.' }],
    };
    const tools = [origin.text, '{"name": "find"}'].map((text) => ({ ...newTool(text), ...beside }));
    const catalogues = [{ name: 'depot', toolNames: ['a'] }];
    const text = writeWorkspaceFile({ ...newWorkspace('Test'), tools, catalogues });
    expect(read(text)).toMatchObject({ catalogues, tools: [beside, beside] });
    expect(text.match(/track/g)).toHaveLength(2);
  });

  it('gives back any text exactly', () => {
    const space = fc.constantFrom('', ' ', '\n', '\n\n', '\n\t', '\n        ', '\r\n');
    const spacedJson = fc
      .tuple(fc.object(), space, space, space)
      .map(([value, a, b, c]) => `${a}{${b}"definition":${c}${JSON.stringify(value, null, 3)}${b}}`);
    fc.assert(
      fc.property(fc.array(fc.oneof(spacedJson, fc.string({ unit: 'binary' }), fc.json())), (texts) => {
        expect(textsOf(read(throughDisk(write(texts))))).toEqual(texts);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it.each([
    ['replacement patterns', '{"a": "$& $1 $`"}'],
    ['half a surrogate pair', '{"a": "\ud83d"}'],
    ['a repeated key', '{"a": 1, "a": 2}'],
    ['a __proto__ key', '{"__proto__": {"a": 1}}'],
    ['the deepest nesting allowed', `${'{"a":'.repeat(INPUT_LIMITS.depth)}1${'}'.repeat(INPUT_LIMITS.depth)}`],
  ])('keeps %s', (_, text) => {
    expect(textsOf(read(throughDisk(write([text]))))).toEqual([text]);
  });

  it('reads the same after its line endings become CRLF', () => {
    expect(textsOf(read(VERSION_1.replaceAll('\n', '\r\n')))).toEqual(textsOf(read(VERSION_1)));
  });

  it('changes by one line when a tool does', () => {
    const lines = (name) => write([`{\n  "name": "${name}",\n  "strict": true\n}`, '{}']).split('\n');
    expect(lines('after').filter((line) => !lines('before').includes(line))).toEqual(['        "name": "after",']);
  });

  it.each([
    [{ version: 99 }, 'newer Toolwright, in format version 99'],
    [{ version: '1' }, '/version should be a whole number'],
    [{ name: undefined }, '/name is missing'],
    [{ tools: [{}] }, '/tools/0 should have either a definition or lines'],
    [{ tools: [{ lines: [], enabeld: false }] }, '/tools/0/enabeld is not a known field'],
    [{ settings: { toolChoice: 'all' } }, '/settings/toolChoice should be auto, any, tool or none'],
    [{ tools: Array(INPUT_LIMITS.tools + 1).fill({ lines: [] }) }, 'more than 20,000 tools'],
  ])('names what is wrong with a file (%#)', (change, message) => {
    expect(() => read(changed(change))).toThrow(message);
  });

  it('takes null for a field that is left out, and does not write a setting that was cleared', () => {
    const workspace = read(changed({ prompt: null, settings: { effort: null } }));
    expect([workspace.prompt, workspace.settings.effort]).toEqual(['', undefined]);
    expect(JSON.parse(writeWorkspaceFile(workspace)).settings).not.toHaveProperty('effort');
  });

  it('is recognised by its format field', () => {
    expect([JSON.parse(VERSION_1), { tools: [] }, null].map(isWorkspaceFile)).toEqual([true, false, false]);
  });

  it('has a name that any file system takes', () => {
    expect(workspaceFileName({ name: '../Büro: tools?' })).toBe('büro-tools.toolwright.json');
    expect(workspaceFileName({ name: '…' })).toBe('workspace.toolwright.json');
  });
});
