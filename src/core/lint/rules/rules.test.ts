import { describe, expect, it } from 'vitest';
import { lintRequestFully } from '../../../testing/lint';
import { DEFAULT_MODEL } from '../../claude/models';
import { applyOperations } from '../../document/edit';
import { toPointer } from '../../document/json';
import { parseDocument } from '../../document/parse';
import { printJson } from '../../document/print';
import { validateInput } from '../../schema/validate-input';
import { safeFixesFor, safeFixesOf } from '../fix-all';
import { runToolRules } from '../run';
import { RULES } from '.';

const checkInput = async (schema, input) => validateInput(schema, input);

function bodyOf(rule, example) {
  const body = rule.scope === 'request' ? example : { tools: [example] };
  return { ...(rule.examples.model && { model: rule.examples.model }), ...body };
}

const lintFor = ({ scope, examples: { host, settings } }, body) =>
  lintRequestFully(body, checkInput, { host, ...settings, isMcp: scope === 'mcp' });

async function findingsOf(rule, body) {
  return (await lintFor(rule, body)).filter((finding) => finding.rule === rule.id);
}

function withFix(body, finding, fix) {
  const root = finding.tool === undefined ? [] : ['tools', finding.tool];
  const operations = fix.operations.map((operation) => ({ ...operation, path: [...root, ...operation.path] }));
  return applyOperations(parseDocument(printJson(body)), operations).value;
}

it('gives every rule an id of its own', () => {
  const ids = RULES.map((rule) => rule.id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^[a-z\d]+(-[a-z]+)*$/);
});

it('lists every rule file', () => {
  const modules = import.meta.glob(['./**/*.ts', '!**/*.test.ts'], { eager: true });
  const exported = Object.values(modules).flatMap((module) => Object.values(module));
  expect(exported.filter((rule) => rule.scope && !RULES.includes(rule))).toEqual([]);
});

it('passes over no rule that has a safe fix when it looks for those alone', () => {
  for (const { examples } of RULES.filter(({ scope }) => scope === 'tool')) {
    const [tool, target] = [{ id: '0', definition: examples.bad }, { model: examples.model ?? DEFAULT_MODEL }];
    expect(safeFixesFor(examples.bad, tool, target)).toEqual(safeFixesOf(runToolRules(tool, target)));
  }
});

describe.each(RULES)('$id', (rule) => {
  const bad = bodyOf(rule, rule.examples.bad);

  it('reports its bad example, at its own severity', async () => {
    const findings = await findingsOf(rule, bad);
    expect(findings.map((finding) => finding.severity)).toContain(rule.severity);
    for (const { message } of findings) expect(message).not.toMatch(/rule could not check|undefined|\[object/);
  });

  it('passes its good example, which the API would accept', async () => {
    const findings = await lintFor(rule, bodyOf(rule, rule.examples.good));
    expect(findings.filter((finding) => finding.rule === rule.id || finding.severity === 'error')).toEqual([]);
  });

  it('offers only fixes that clear their finding', async () => {
    const placeOf = (finding) => `${finding.tool} ${toPointer(finding.path)} ${finding.message}`;
    for (const finding of await findingsOf(rule, bad)) {
      for (const fix of finding.fixes) {
        const left = await findingsOf(rule, withFix(bad, finding, fix));
        expect(left.map(placeOf), fix.label).not.toContain(placeOf(finding));
      }
    }
  });
});
