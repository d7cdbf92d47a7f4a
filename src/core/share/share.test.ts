import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeWorkspaceFile } from '../workspace/file';
import { DEFAULT_SETTINGS, newTool, newWorkspace } from '../workspace/workspace';
import { isOnThisMachine, LINK_LIMITS, packLink, unpackLink } from './link';
import { makeLink, readLink } from './shared';

const PAGE = new URL('https://ann:hunter2@tools.example/app/?secret=1#token=abc');
const TEXT = '{"name": "track", "description": "Où ça? 📦", "input_schema": {"maximum": 9007199254740993}}';
const track = { ...newTool(TEXT), extras: { annotations: { readOnlyHint: true } } };
const settings = { ...DEFAULT_SETTINGS, system: 'Be brief.', host: 'bedrock', toolChoice: 'tool', forcedTool: 'track' };
const shared = { tools: [track, newTool('{"name": "half')], settings, prompt: 'Where is it?' };

const linkTo = async (what, secrets = []) => (await makeLink(what, PAGE, secrets)).link;
const textIn = (link) => gunzipSync(Buffer.from(link.split('.').at(-1), 'base64url')).toString();
const crafted = (content) => `#share=1.${gzipSync(content).toString('base64url')}`;

function expectWhole(imported) {
  expect(imported).toMatchObject({ settings, prompt: shared.prompt });
  expect(imported.workspace.tools).toMatchObject([{ text: TEXT, extras: track.extras }, { text: '{"name": "half' }]);
}

it('carries tools exactly, with their MCP fields, the settings and the prompt', async () => {
  const link = await linkTo(shared);
  expect(link).toMatch(/^https:\/\/tools\.example\/app\/#share=1\.[\w-]+$/);
  expectWhole(await readLink(link));
});

it('opens the frozen link of version 1', async () => {
  expectWhole(await readLink(readFileSync(new URL('./fixtures/version-1.txt', import.meta.url), 'utf8')));
});

it('states no settings when none were shared, and forces no tool that is left out', async () => {
  expect((await readLink(await linkTo({ ...shared, settings: DEFAULT_SETTINGS }))).settings).toEqual({});
  const without = await readLink(await linkTo({ ...shared, tools: [shared.tools[1]] }));
  expect(without.settings).toMatchObject({ toolChoice: 'auto', forcedTool: '' });
});

const place = { file: 'src/private.py', line: 3 };
const personal = {
  ...track,
  origin: { kind: 'source', catalogue: 'private', name: 'track', text: 'private', place },
  unread: [{ pointer: '/description', reason: 'It comes from src/private.py.', place }],
  mocks: [{ content: 'private', isError: false }],
  levels: { private: 'off' },
};

it('carries no path, origin or mock, but says that a part is unknown', async () => {
  const link = await linkTo({ ...newWorkspace('private'), tools: [personal] });
  expect(textIn(link)).not.toContain('private');
  expect((await readLink(link)).workspace.tools[0].unread).toMatchObject([{ pointer: '/description' }]);
});

it('takes none of those from a link that was made elsewhere', async () => {
  const file = {
    ...newWorkspace('private'),
    tools: [personal],
    cases: [{ prompt: 'private' }],
    levels: personal.levels,
  };
  expect(JSON.stringify((await readLink(crafted(writeWorkspaceFile(file)))).workspace)).not.toContain('private');
});

it('takes a secret out of any text that it was typed into', async () => {
  const [header, key] = ['team "blue" pass', `sk-ant-api03-${'x'.repeat(40)}`];
  const tool = { ...newTool(JSON.stringify({ name: 'a', description: header })), extras: { _meta: { key } } };
  const leaky = { tools: [tool], settings: { ...settings, system: header }, prompt: `Use ${key}.` };
  const { link, isRedacted } = await makeLink(leaky, PAGE, [header]);
  expect(textIn(link)).not.toMatch(/blue|sk-ant/);
  expect([isRedacted, (await readLink(link)).prompt]).toEqual([true, 'Use [redacted].']);
  expect((await makeLink(shared, PAGE, [header])).isRedacted).toBe(false);
});

it('gives back any text, also after mail has wrapped the link', async () => {
  const property = fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 1 }), async (text) => {
    const link = await packLink(`{${text}`, PAGE);
    const wrapped = link.replace(/(?<=share=1\.).*/, (data) => data.replace(/.{9}/g, '$&%0A\r\n'));
    expect([await unpackLink(link), await unpackLink(`${wrapped}).`)]).toEqual([`{${text}`, `{${text}`]);
  });
  await fc.assert(property, { seed: 16, numRuns: 40 });
});

it('refuses a link that is cut anywhere, or has a changed character', async () => {
  const link = await linkTo(shared);
  const start = link.indexOf('=') + 1;
  for (let end = start; end < link.length; end++) {
    await expect(readLink(link.slice(0, end))).rejects.toThrow('cut short');
  }
  const changed = link.replace(/.(?=.{60}$)/, (character) => (character === 'a' ? 'b' : 'a'));
  await expect(readLink(changed)).rejects.toThrow('damaged');
});

it.each([
  ['a newer Toolwright', '#share=2.abc'],
  ['a newer Toolwright', crafted('{"format": "toolwright-workspace", "version": 99}')],
  ['holds no tools', crafted(writeWorkspaceFile(newWorkspace('Empty')))],
  ['16 MB once it is expanded', crafted(Buffer.alloc(LINK_LIMITS.expandedBytes * 2))],
  ['1,000,000 characters', `#share=1.${'A'.repeat(LINK_LIMITS.characters)}`],
])('says "%s" (%#)', async (message, link) => {
  await expect(readLink(link)).rejects.toThrow(message);
});

it('makes no link that could not be opened', async () => {
  expect(await packLink(randomBytes(800_000).toString('base64'), PAGE)).toBeUndefined();
  expect(await packLink(' '.repeat(LINK_LIMITS.expandedBytes + 1), PAGE)).toBeUndefined();
});

it('knows an address that only this machine has', () => {
  const hosts = ['127.0.0.1:4100', 'localhost', 'app.localhost', '[::1]', 'localhost.example', 'tools.example'];
  expect(hosts.filter((host) => !isOnThisMachine(new URL(`http://${host}`)))).toEqual(hosts.slice(-2));
});
