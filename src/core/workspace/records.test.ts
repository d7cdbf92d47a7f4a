import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseDocument } from '../document/parse';
import { readWorkspaceFile, writeWorkspaceFile } from './file';
import { migrate } from './migrations';
import { changedRecords, obstacleTo, readRecords } from './records';
import { newTool } from './workspace';

const frozen = (name) => readFileSync(new URL(`./fixtures/version-1/${name}`, import.meta.url), 'utf8');
const RECORDS = JSON.parse(frozen('records.json'));
const recordsWith = (changes = {}) =>
  new Map(Object.entries({ ...RECORDS, ...changes }).filter(([, record]) => record !== undefined));
const { workspace } = readRecords('w', recordsWith());

describe('reading records', () => {
  it('opens the frozen version 1 records as the same workspace as the frozen file', () => {
    expect(readRecords('w', recordsWith()).unreadable).toEqual([]);
    expect(writeWorkspaceFile(workspace)).toBe(
      writeWorkspaceFile(readWorkspaceFile(parseDocument(frozen('parcels.toolwright.json')))),
    );
  });

  it.each([
    ['tool/t1', 'not a record', ['t2']],
    ['tool/t1', undefined, ['t2']],
    ['tool/t1', { ...RECORDS['tool/t1'], version: 99 }, ['t2']],
    ['tool/t1', { version: 1, data: { id: 't1', text: 7 } }, ['t2']],
    ['order', null, ['t1', 't2']],
    ['details', { version: 1 }, ['t2', 't1']],
    ['cases', { version: 1, data: {} }, ['t2', 't1']],
  ])('reports a damaged %s and reads the rest (%#)', (key, record, toolIds) => {
    const reading = readRecords('w', recordsWith({ [key]: record }));
    expect(reading.unreadable).toEqual([key]);
    expect(reading.workspace.tools.map(({ id }) => id)).toEqual(toolIds);
  });
});

describe('changed records', () => {
  const [first, second] = workspace.tools;
  const added = newTool('{}');

  it.each([
    [{}, []],
    [{ prompt: 'New' }, ['details']],
    [{ cases: [] }, ['cases']],
    [{ tools: [first, { ...second, text: '' }] }, ['tool/t1']],
    [{ tools: [second, first] }, ['order']],
    [{ tools: [first, added] }, ['order', `tool/${added.id}`, 'tool/t1']],
  ])('are only those that an edit touched (%#)', (edit, keys) => {
    expect([...changedRecords(workspace, { ...workspace, ...edit }).keys()]).toEqual(keys);
  });
});

describe('a commit', () => {
  it.each([
    ['goes over the revision that it saw', { key: 'order', base: 'r1', data: [] }, undefined],
    ['goes over its own earlier write', { key: 'tool/t1', base: 'r0', data: {} }, undefined],
    ['agrees with an equal record', { key: 'order', base: 'r0', data: ['t2', 't1'] }, undefined],
    ['deletes what is gone already', { key: 'tool/t9', base: 'r1' }, undefined],
    ['stops at an unseen revision', { key: 'order', base: 'r0', data: [] }, 'conflict'],
    ['does not delete an unseen revision', { key: 'tool/t2', base: 'r0' }, 'conflict'],
    ['does not bring back a deleted record', { key: 'tool/t9', base: 'r1', data: {} }, 'conflict'],
    ['stops at a damaged record', { key: 'details', base: 'r1', data: {} }, 'conflict'],
    ['stops at a newer record', { key: 'cases', base: 'r1', data: [] }, 'newer'],
  ])('%s', (_, change, obstacle) => {
    const stored = recordsWith({ details: 'damaged', cases: { ...RECORDS.cases, version: 99 } });
    expect(obstacleTo({ writer: 'w2', changes: [change] }, stored)).toBe(obstacle);
  });
});

it('takes a version 1 conversation out of its own version number', () => {
  expect(migrate('conversation', 1, { version: 1, conversation: { id: 'c' } })).toMatchObject({ id: 'c' });
});

it('migrates through each later step in turn', () => {
  const steps = [(kind, data) => [...data, `${kind} 2`], (kind, data) => [...data, `${kind} 3`]];
  expect([1, 2, 3].map((version) => migrate('tool', version, [], steps))).toEqual([
    ['tool 2', 'tool 3'],
    ['tool 3'],
    [],
  ]);
  expect(() => migrate('tool', 4, [], steps)).toThrow('newer Toolwright');
});
