import { describe, expect, test } from 'vitest';
import { printJson } from '../document/print';
import { readTools } from '../formats/read';
import { checkQuickly } from '../lint/check';
import { numbered, targetOf } from '../lint/target';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { WRITERS } from './writers';

const ID = 1234567890123456789n;
const PLACES = [
  { type: 'integer', enum: [ID] },
  { const: ID },
  { type: 'integer', default: ID },
  { type: 'integer', maximum: ID },
  { type: 'number', minimum: ID },
  { type: 'integer', multipleOf: ID },
  { type: 'integer', examples: [ID] },
  { type: 'integer', not: { const: ID } },
  { type: 'array', items: { enum: [ID, 'all'] } },
  { type: 'object', default: { id: ID } },
  { allOf: [{ type: 'integer' }, { enum: [ID] }] },
  { allOf: [{ maximum: ID + 1n }, { type: 'integer', maximum: ID }] },
  { anyOf: [{ const: ID }, { type: 'null' }] },
];

describe.each(PLACES.map((id) => [printJson(id, { indent: '' }), id]))('%s', (_text, id) => {
  const tool = { name: 'get', description: 'Gets.', input_schema: { type: 'object', properties: { id } } };

  test('every export has the digits or says what it lost, and none rounds them', () => {
    for (const writer of WRITERS) {
      const { text, losses } = writer.write({ tools: [tool], settings: DEFAULT_SETTINGS, prompt: '' });
      expect(text, writer.id).not.toMatch(/1234567890123456(8|768)|1\.23456789/);
      expect(text.includes(String(ID)) || losses.some((loss) => loss.tool === 'get'), writer.id).toBe(true);
    }
  });

  test('it is read exactly, and no rule fails on it', async () => {
    const { tools } = await readTools(printJson([tool]));
    expect(tools[0].definition).toEqual(tool);
    const problems = checkQuickly(numbered([tool, { ...tool, name: 'b', strict: true }]), targetOf(DEFAULT_SETTINGS));
    expect(problems.filter(({ message }) => /could not check|1234567890123456800/.test(message))).toEqual([]);
  });
});
