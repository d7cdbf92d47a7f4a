import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyOperations, EditError } from './edit';
import { valueAt } from './json';
import { nodeAt } from './locate';
import { insert, move, remove, rename, set } from './operations';
import { parseDocument } from './parse';
import { printJson } from './print';

const setText = (path, text) => ({ op: 'set', path, text });

function textAt({ tree, text }, path) {
  const { offset, length } = nodeAt(tree, path);
  return text.slice(offset, offset + length);
}

const edit = (text, ...operations) => applyOperations(parseDocument(text), operations).text;

describe('text in, text out', () => {
  test.each([
    ['[1,2]', remove([1]), '[1]'],
    ['["a", "b"]', remove([1]), '["a"]'],
    ['["a"]', remove([3]), '["a"]'],
    ['{\n  "a": 1\n}', remove(['a']), '{}'],
    ['{"a":1}', set(['b'], { c: [1, 2] }), '{"a":1,"b":{"c":[1,2]}}'],
    ['{ "a": 1 }', set(['b'], { c: 1 }), '{ "a": 1, "b": { "c": 1 } }'],
    ['{\n\t"a": {}\n}', set(['a', 'b', 'c'], 1), '{\n\t"a": {\n\t\t"b": {\n\t\t\t"c": 1\n\t\t}\n\t}\n}'],
    ['{\r\n  "a": 1\r\n}', set(['b'], { c: 1 }), '{\r\n  "a": 1,\r\n  "b": {\r\n    "c": 1\r\n  }\r\n}'],
    ['{\n  "a": []\n}', insert(['a', 0], 'x'), '{\n  "a": ["x"]\n}'],
    ['{"a":1,"c":3}', set(['b'], 2, ['a']), '{"a":1,"b":2,"c":3}'],
    ['{"a":1}', setText(['a'], '9007199254740993'), '{"a":9007199254740993}'],
    ['{"a": 1.0, "2": 1e3}', move(['2'], 0), '{"2": 1e3, "a": 1.0}'],
    ['{"a" : 1}', rename(['a'], '__proto__'), '{"__proto__" : 1}'],
  ])('%j with %j', (before, operation, after) => {
    expect(edit(before, operation)).toBe(after);
  });

  test.each([
    ['a rename onto a sibling', rename(['a'], 'b')],
    ['a member of a scalar', set(['a', 'x'], 1)],
    ['an item of an object', insert([0], 1)],
    ['text that is more than one value', setText(['a'], '1, "c": 2')],
  ])('refuses %s', (_, operation) => {
    expect(() => edit('{"a":1,"b":2}', operation)).toThrow(EditError);
  });
});

describe('against the same operation on a plain value', () => {
  const key = fc.constantFrom('a', 'b', 'c.d', 'e/f', '', 'constructor', 'é"');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.integer(), fc.string(), fc.boolean(), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  const styles = [
    (v) => JSON.stringify(v),
    (v) => JSON.stringify(v, null, '\t'),
    (v) => JSON.stringify(v, null, 4).replaceAll('\n', '\r\n'),
    (v) => printJson(v),
    (v) => printJson(v, { indent: '' }),
  ];
  const pathsIn = (v, path = []) =>
    v && typeof v === 'object'
      ? [path, ...Object.keys(v).flatMap((k) => pathsIn(v[k], [...path, Array.isArray(v) ? Number(k) : k]))]
      : [path];

  /** Applies an operation to the member list of the parent, the obvious way. */
  function model(root, { op, path, to, value: content }) {
    const [head, ...rest] = path;
    const members = Object.entries(root);
    const at = members.findIndex(([k]) => k === String(head));
    if (rest.length > 0) members[at][1] = model(root[head], { op, path: rest, to, value: content });
    else if (op === 'set') members.splice(at < 0 ? members.length : at, 1, [head, content]);
    else if (op === 'insert') members.splice(head, 0, [head, content]);
    else if (op === 'remove') members.splice(at, 1);
    else if (op === 'rename') members[at][0] = to;
    else members.splice(to, 0, ...members.splice(at, 1));
    return Array.isArray(root) ? members.map(([, v]) => v) : Object.fromEntries(members);
  }

  const root = fc.dictionary(key, value, { minKeys: 1, noNullPrototype: true });

  function operationOn(before, content, i, j, name = 'new') {
    const paths = pathsIn(before).slice(1);
    const path = paths[i % paths.length];
    const choices = [set(path, content), remove(path), move(path, j % 4)];
    if (typeof path.at(-1) === 'number') choices.push(insert(path, content));
    else choices.push(rename(path, name), set([...path.slice(0, -1), name], content));
    return choices[j % choices.length];
  }

  test('gives the same value in the same order, and leaves other text alone', () => {
    fc.assert(
      fc.property(root, value, fc.constantFrom(...styles), fc.nat(), fc.nat(), (before, content, style, i, j) => {
        const operation = operationOn(before, content, i, j);
        const { path } = operation;

        const document = parseDocument(style(before));
        const after = applyOperations(document, [operation]);

        expect(JSON.stringify(after.value)).toBe(JSON.stringify(model(before, operation)));
        for (const other of Object.keys(before).filter((k) => k !== path[0])) {
          expect(textAt(after, [other])).toBe(textAt(document, [other]));
          expect(valueAt(after.value, [other])).toEqual(before[other]);
        }
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('gives the same for strings typed one after another as for parsing after each', () => {
    const odd = '"odd": {"z": 1.0, "2": "\\u0041", "1": 9007199254740993, "__proto__": ["a", 1e3]}';
    const keys = fc.array(fc.tuple(fc.string({ unit: 'binary' }), fc.nat(5)), { minLength: 2, maxLength: 12 });
    fc.assert(
      fc.property(root, fc.constantFrom(...styles), keys, (before, style, drawn) => {
        let typed = parseDocument(`{${odd}, "rest": ${style(before)}}`);
        const paths = pathsIn(typed.value).filter((path) => typeof valueAt(typed.value, path) === 'string');
        for (const [text, at] of drawn) {
          const path = paths[at % paths.length];
          const parsed = applyOperations(parseDocument(typed.text), [setText(path, JSON.stringify(text))]);
          typed = applyOperations(typed, [set(path, text)]);
          expect(typed.text).toBe(parsed.text);
          expect(printJson(typed.value)).toBe(printJson(parsed.value));
        }
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  test('gives the same for a batch as for one operation at a time', () => {
    const steps = fc.array(fc.tuple(value, fc.nat(), fc.nat(), fc.boolean()), { minLength: 2, maxLength: 12 });
    fc.assert(
      fc.property(root, fc.constantFrom(...styles), steps, (before, style, drawn) => {
        const start = parseDocument(style({ kept: 0, edited: before }));
        let expected = start;
        const operations = [];
        for (const [index, [content, i, j, isDeep]] of drawn.entries()) {
          if (Object.keys(expected.value.edited).length === 0) break;
          const name = `new${index}`;
          const drafted = operationOn(expected.value.edited, content, i, j, name);
          // A set may have to create the containers on its way.
          const below = isDeep && drafted.path.at(-1) === name ? ['inner', 'most'] : [];
          operations.push({ ...drafted, path: ['edited', ...drafted.path, ...below] });
          expected = applyOperations(expected, operations.slice(-1));
        }
        expect(applyOperations(start, operations).text).toBe(expected.text);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});
