import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { asString, fromPointer, toPointer, valueAt } from '../document/json';
import { checkQuickly } from '../lint/check';
import { changesBetween } from './edits';
import { applied } from './propose';
import { readSource } from './read';
import { planWrite } from './write';

// SOURCE_PACKAGES holds <id>/source, a server's code, and <id>/tools.json, what it lists. ONLY picks ids by a pattern.
// With SOURCE_PREPARE, a command that takes FOLDER ID SOURCE, a scratch copy of each server is run with the edits.
const { SOURCE_PACKAGES: folder = '', SOURCE_PREPARE: prepare, ONLY: only = '' } = process.env;
const ids = folder
  ? readdirSync(folder).filter((id) => id.match(only) && existsSync(join(folder, id, 'tools.json')))
  : [];
const NASTY = ' Say "x" or \'y\', C:\\new\\u, {a} ${b} `c` %s';

const claudeShaped = ({ inputSchema, ...rest }) => ({ ...rest, input_schema: inputSchema });
const listedBy = (id) => JSON.parse(readFileSync(join(folder, id, 'tools.json'), 'utf8')).tools.map(claudeShaped);

function projectAt(root) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(root.length + 1));
  return { paths, read: (path) => readFileSync(join(root, path), 'utf8') };
}

/** Descriptions, parameters, types, enums and `required`, at every depth. */
function substance(schema) {
  if (typeof schema !== 'object' || schema === null) return schema;
  // Releases of Zod spell a choice of plain types, and a list of anything, in two ways that mean the same.
  if (schema.anyOf?.every((branch) => Object.keys(branch).join() === 'type')) {
    return substance({ ...schema, anyOf: undefined, type: schema.anyOf.map((branch) => branch.type) });
  }
  if (JSON.stringify(schema.items) === '{}') return substance({ ...schema, items: undefined });
  const {
    description,
    type,
    enum: values,
    const: value,
    $ref,
    required = [],
    properties = {},
    items,
    anyOf,
    oneOf,
  } = schema;
  const fields = Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, substance(each)]));
  const rest = { items: substance(items), anyOf: anyOf?.map(substance), oneOf: oneOf?.map(substance) };
  return JSON.parse(
    JSON.stringify({
      description,
      type,
      values,
      value,
      $ref,
      required: required.toSorted((a, b) => a.localeCompare(b)),
      properties: fields,
      ...rest,
    }),
  );
}
const compared = ({ description, input_schema }) => ({
  description: description ?? '',
  input_schema: substance(input_schema),
});

const withPath = ({ pointer, reason }) => ({ path: fromPointer(pointer), reason });
const errorsIn = ({ name, definition, extras, unread }) =>
  checkQuickly([{ id: name, definition, extras, unread: unread?.map(withPath) }], { model: '', errorsOnly: true }).map(
    ({ rule }) => rule.id ?? rule,
  );

function describedPaths(value, path = []) {
  if (typeof value !== 'object' || value === null) return [];
  const here = typeof value.description === 'string' ? [[...path, 'description']] : [];
  return [
    ...here,
    ...Object.entries(value).flatMap(([key, each]) =>
      key === 'outputSchema' ? [] : describedPaths(each, [...path, key]),
    ),
  ];
}

/** The commands of a Python environment name its interpreter by its full path, and would run the original. */
function copyServer(from, to) {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  const commands = join(to, 'installed', 'bin');
  for (const entry of existsSync(commands) ? readdirSync(commands, { withFileTypes: true }) : []) {
    const path = join(commands, entry.name);
    if (entry.isFile()) writeFileSync(path, readFileSync(path, 'latin1').replaceAll(from, to), 'latin1');
  }
}

describe.skipIf(ids.length === 0)('published servers', () => {
  test('are read', { timeout: 600_000 }, async () => {
    const total = { listed: 0, found: 0, matching: 0, whole: 0, wrong: 0 };
    const lines = [];
    const falseErrors = [];
    for (const id of ids) {
      const started = performance.now();
      const { tools, missed } = await readSource(projectAt(join(folder, id, 'source')));
      const count = { listed: 0, found: 0, matching: 0, whole: 0, wrong: 0 };
      const notes = missed.map(({ place, reason }) => `missed ${place.file}:${place.line} ${reason}`);
      for (const listed of listedBy(id)) {
        const namesakes = tools.filter(({ name }) => name === listed.name);
        const differences = namesakes.map(({ definition }) => changesBetween(compared(definition), compared(listed)));
        const isMatch = differences.some((each) => each.length === 0);
        // A package may hold a second program with tools of the same names.
        const wrong = !isMatch && differences.find((_, index) => namesakes[index].unread.length === 0);
        count.listed++;
        count.found += Number(namesakes.length > 0);
        count.matching += Number(isMatch);
        count.whole += Number(namesakes.some(({ unread }) => unread.length === 0));
        count.wrong += Number(!!wrong);
        const { name, description, input_schema } = listed;
        const real = errorsIn({ name, definition: { name, description, input_schema }, extras: {} });
        falseErrors.push(
          ...namesakes
            .flatMap(errorsIn)
            .filter((rule) => !real.includes(rule))
            .map((rule) => `${id} ${name} ${rule}`),
        );
        const [gap] = namesakes[0]?.unread ?? [];
        if (wrong) notes.unshift(`WRONG ${listed.name} ${toPointer(wrong[0].path)}`);
        else if (gap) {
          notes.push(
            `${differences[0].length > 0 ? 'differs' : 'unread'} ${listed.name} "${gap.pointer}" ${gap.place.file}:${gap.place.line} ${gap.reason}`,
          );
        }
      }
      for (const key of Object.keys(total)) total[key] += count[key];
      lines.push(
        `${id} ${JSON.stringify(count)} of ${tools.length}, ${Math.round(performance.now() - started)} ms`,
        ...notes.slice(0, 5).map((note) => `    ${note}`),
      );
    }
    console.log([...lines, JSON.stringify(total)].join('\n'));
    expect(total.wrong).toBe(0);
    expect(falseErrors).toEqual([]);
    expect(total.found / total.listed).toBeGreaterThanOrEqual(0.9);
    expect(total.matching / total.listed).toBeGreaterThanOrEqual(0.75);
  });

  test.skipIf(!prepare)('list the descriptions that are written back', { timeout: 1_800_000 }, async () => {
    const total = { tools: 0, toolsShown: 0, parameters: 0, parametersShown: 0, strays: 0 };
    let count = 0;
    for (const id of ids) {
      const scratch = mkdtempSync(join(tmpdir(), 'toolwright-'));
      const edits = listedBy(id).map((base) => ({
        base,
        edited: applied(
          base,
          describedPaths(base).map((path) => ({ path, value: `${asString(valueAt(base, path))}${NASTY} ${++count}` })),
        ),
      }));
      const plan = await planWrite(projectAt(join(folder, id, 'source')), edits);
      copyServer(join(folder, id), join(scratch, id));
      for (const { path, after } of plan.files) writeFileSync(join(scratch, id, 'source', path), after);
      const [command, ...flags] = prepare.split(' ');
      const listed = JSON.parse(
        execFileSync(command, [...flags, scratch, id, join(scratch, id, 'source')], { encoding: 'utf8' }),
      ).tools;
      rmSync(scratch, { recursive: true });
      for (const [index, { base, edited }] of edits.entries()) {
        const now = claudeShaped(listed[index]);
        for (const path of describedPaths(base)) {
          const kind = path.length === 1 ? 'tools' : 'parameters';
          total[kind]++;
          total[`${kind}Shown`] += Number(valueAt(now, path) === valueAt(edited, path));
        }
        total.strays += changesBetween(base, now).filter(({ path, value }) => value !== valueAt(edited, path)).length;
      }
      console.log(
        id,
        JSON.stringify(total),
        plan.left.length,
        plan.left.slice(0, 2).map(({ tool, path, reason }) => `${tool}${toPointer(path)} ${reason}`),
      );
    }
    expect(total.strays).toBe(0);
    expect(total.toolsShown / total.tools).toBeGreaterThanOrEqual(0.9);
    expect(total.parametersShown / total.parameters).toBeGreaterThanOrEqual(0.85);
  });
});
