import { expect, test } from 'vitest';
import { readCases } from '../../evals/case-file';
import { wholeTools } from '../../project/whole-tools';
import { readTools } from '../read';
import { readData } from './read-data';

const readWholeTools = async (text) => wholeTools(await readTools(text, { isLenient: true }));

test.each([
  ['prompt: Where is order #8841?', ['prompt']],
  ['prompt: Where is order # 8841?', ['prompt']],
  ['description: Posts to #general. Never private.', ['description']],
  ['input: { a: 1 }\nticket: Ticket #12', ['ticket']],
  ['channel: #general', ['channel']],
  ['enum:\n  - red\n  - #ff0000', ['enum', 1]],
  ['description: One line\n  and order #5', ['description']],
  ['city: { type: string, description: The city, such as Lisbon }', ['city', 'description']],
  ['city: { description: A, b, c, type: string }', ['city', 'description']],
  ['city: { description: The city, for example: Lisbon }', ['city', 'description']],
  ['size: { maximum: 1,000 }', ['size', 'maximum']],
])('%j is cut', async (text, path) => {
  expect((await readData(text, { isLenient: true })).unread).toMatchObject([{ path, isSuspicion: true }]);
  await expect(readData(text)).rejects.toThrow(/^Line \d.*in quotes/);
});

test.each([
  'description: Gets the weather # a comment',
  'description: Gets the weather   #aligned',
  'description: Gets the weather #TODO longer',
  'description: "Order #8841" #why',
  'description: Issue#12 and C#',
  'description: |\n  Order #8841',
  'type: string #why',
  'maximum: 5 #why',
  'properties: #none yet\n  a: {}',
  '#top\nenum: [a b, c d]',
  'a: { description: "A, b", type: string }',
])('%j is whole', async (text) => {
  expect((await readData(text)).unread).toEqual([]);
});

test('a case whose prompt was cut is never read', async () => {
  await expect(readCases('- expect: []\n  prompt: Where is order #8841?')).rejects.toThrow(/^Line 2.*#8841/);
});

test.each([
  ['[{"a": 1},\n{"b": 1, "b": 2}]', [1, 'b']],
  ['{"a": 1}\n{"b": 1, "b": 2}', [1, 'b']],
  ['- a: 1\n- { b: 1, b: 2 }', [1, 'b']],
  ['{"a": 1}\n{"b": [}\n{"c": 1}', undefined],
])('the rest of %j is read', async (text, path) => {
  const { value, unread, positionAt } = await readData(text, { isLenient: true });
  expect(value[0]).toEqual({ a: 1 });
  expect(unread.map((each) => [each.path, positionAt(each.start).line])).toEqual([[path, 2]]);
});

test('the page leaves out a misread tool, says where, and takes the others', async () => {
  const tool = (name, description) => `- name: ${name}\n  description: ${description}\n  input_schema: {}\n`;
  const { tools, requests, losses } = await readWholeTools(tool('a', 'Whole') + tool('b', 'Posts to #general'), {});
  expect([tools, requests[0].tools]).toMatchObject([[{ definition: { name: 'a' } }], [{ definition: { name: 'a' } }]]);
  expect(losses).toMatchObject([{ tool: 'b', isOmission: true, message: expect.stringContaining('Line 5') }]);
  await expect(readWholeTools(`system: Order #1\ntools:\n${tool('a', 'Whole')}`, {})).rejects.toThrow('Line 1');
  await expect(readWholeTools(tool('b', 'Posts to #general'), {})).rejects.toThrow('Line 2');
});
