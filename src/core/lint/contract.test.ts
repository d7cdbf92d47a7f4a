import { expect, it } from 'vitest';
import { lintRequestFully } from '../../testing/lint';
import { toPointer } from '../document/json';
import { validateInput } from '../schema/validate-input';
import cases from './fixtures/contract-cases.json';

async function errorPointers(request) {
  const findings = await lintRequestFully(request, async (schema, input) => validateInput(schema, input));
  return findings
    .filter((finding) => finding.severity === 'error')
    .map(({ tool, path }) => toPointer(tool === undefined ? path : ['tools', tool, ...path]));
}

it.each(cases.filter(({ verdict }) => verdict === 'accept'))('accepts $id', async ({ request }) => {
  expect(await errorPointers(request)).toEqual([]);
});

it.each(cases.filter(({ verdict }) => verdict === 'reject'))(
  'rejects $id, at its place',
  async ({ request, pointer }) => {
    const parent = pointer.slice(0, pointer.lastIndexOf('/'));
    const isNear = (found) => found === parent || `${found}/`.startsWith(`${pointer}/`);
    const pointers = await errorPointers(request);
    expect(pointers.some(isNear), pointers.join(' ')).toBe(true);
  },
);
