import { expect, it } from 'vitest';
import { corpusFiles, corpusJson, corpusTools } from '../../testing/corpus';
import { lintRequest } from '../../testing/lint';
import { isRetired } from '../claude/models';

const recordings = corpusJson('recorded', 'recorded-verdicts.json');

const ABOUT_THE_RECORDING = ['anthropic_beta', 'endpoint', 'status', 'error', 'cause', 'source'];

function findingsOf(recording) {
  const body = Object.fromEntries(Object.entries(recording).filter(([key]) => !ABOUT_THE_RECORDING.includes(key)));
  return lintRequest(body).filter(({ rule }) => !(rule === 'model-id' && isRetired(body.model)));
}

it('finds no error in any request that the API accepted', () => {
  const accepted = recordings.filter(({ status }) => status === 200);
  const errors = accepted.flatMap(findingsOf).filter(({ severity }) => severity === 'error');
  expect(accepted.length).toBeGreaterThan(500);
  expect(errors.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
});

it('finds an error in the one whole conversation that was refused, and in none that was accepted', () => {
  const exchanges = corpusFiles('recorded/exchanges').flatMap(({ name, text }) =>
    JSON.parse(text).interactions.map((interaction) => ({ name, ...interaction })),
  );
  const faults = exchanges.flatMap(({ name, status, request }) =>
    findingsOf(request ?? {})
      .filter(
        ({ severity, rule, path }) =>
          severity === 'error' && rule !== 'sampling' && (status === 200 || path[0] === 'messages'),
      )
      .map(({ rule }) => `${name} ${status} ${rule}`),
  );
  expect(exchanges.length).toBeGreaterThan(40);
  expect(faults).toEqual(['error-400-tool-result.json 400 orphan-result']);
});

it('objects to every request that was refused for its tools or tool_choice', () => {
  const refused = recordings.filter(({ cause }) => cause === 'tools' || cause === 'tool_choice');
  const withoutError = refused
    .map(findingsOf)
    .filter((findings) => findings.every(({ severity }) => severity !== 'error'));
  const warnings = withoutError.map((findings) => findings.find(({ severity }) => severity === 'warning')?.rule);
  expect(refused).toHaveLength(25);
  // Two schemas exactly at a limit, and forced calls with adaptive thinking, which the docs allow.
  expect(warnings.toSorted((a, b) => a.localeCompare(b))).toEqual([
    'forced-choice',
    'forced-choice',
    'strict-limits',
    'strict-limits',
  ]);
});

it('raises only true errors on real catalogues', () => {
  const errors = corpusTools().flatMap(({ catalogue, tool }) =>
    lintRequest({ tools: [tool] })
      .filter(({ severity }) => severity === 'error')
      .map(({ rule }) => `${catalogue}: ${rule}`),
  );
  // One schema has anyOf at its root, and nine have no type.
  expect(errors).toEqual([
    'github-top-level-combinator.json: root-combinator',
    ...Array(9).fill('gitlab.json: schema-root'),
  ]);
});
