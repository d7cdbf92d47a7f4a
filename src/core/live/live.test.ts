import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validateInput } from '../schema/validate-input';
import { blankValue } from './blank-input';
import { mapBack } from './map-back';
import { resultOf } from './result';

const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const string = (description?) => ({ type: 'string', ...(description && { description }) });

describe('mapping back', () => {
  test.each([
    [
      'a rename with new wording',
      { from: string('A'), to: string('B') },
      { src: string('C'), dest: string('D') },
      { src: 1, dest: 2 },
      { from: 1, to: 2 },
    ],
    [
      'renames that were reordered',
      { from: string('A'), to: string('B') },
      { dest: string('B'), src: string('A') },
      { src: 1, dest: 2 },
      { from: 1, to: 2 },
    ],
    [
      'a name that another had',
      { path: string('A'), to: string('B') },
      { file: string('A'), path: string('B') },
      { file: 1, path: 2 },
      { path: 1, to: 2 },
    ],
    [
      'descriptions that were swapped',
      { a: string('A'), b: string('B') },
      { a: string('B'), b: string('A') },
      { a: 1, b: 2 },
      { a: 1, b: 2 },
    ],
    ['a new parameter', { a: string() }, { b: string(), a: string() }, { a: 1, b: 2 }, { a: 1, b: 2 }],
    ['a replacement of another type', { a: string() }, { b: { type: 'boolean' } }, { b: true }, { b: true }],
    ['the old name beside the new', { a: string() }, { b: string() }, { a: 1, b: 2 }, { a: 1, b: 2 }],
  ])('%s', (_, real, edited, input, expected) => {
    expect(mapBack(input, object(edited), object(real)).input).toEqual(expected);
  });

  test('follows recursive references, and the branch that a tag names', () => {
    const schema = (children, text, reorder = (branches) => branches) => ({
      ...object({ tree: { $ref: '#/$defs/node' } }),
      $defs: {
        node: {
          anyOf: reorder([
            object({ kind: { const: 'list' }, [children]: { type: 'array', items: { $ref: '#/$defs/node' } } }),
            object({ kind: { const: 'leaf' }, [text]: string() }),
          ]),
        },
      },
    });
    const input = { tree: { kind: 'list', value: [{ kind: 'leaf', value: 'value' }] } };
    expect(
      mapBack(
        input,
        schema('value', 'value', (all) => all.toReversed()),
        schema('items', 'text'),
      ),
    ).toEqual({
      input: { tree: { kind: 'list', items: [{ kind: 'leaf', text: 'value' }] } },
      renames: ['tree.value → items', 'tree.value.value → text'],
    });
  });

  test('undoes any renames at any depth', () => {
    const { shape } = fc.letrec((tie) => ({
      shape: fc.array(
        fc.record({
          isRenamed: fc.boolean(),
          holder: fc.constantFrom('plain', 'list', 'map', 'nullable', 'allOf'),
          inner: fc.option(tie('shape'), { maxDepth: 3, freq: 2 }),
        }),
        { maxLength: 4 },
      ),
    }));
    const HOLDERS = {
      plain: (schema, value) => [schema, value],
      list: (items, value) => [{ type: 'array', items }, [value, value]],
      map: (additionalProperties, value) => [{ type: 'object', additionalProperties }, { new0: value }],
      nullable: (schema, value) => [{ anyOf: [{ type: 'null' }, schema] }, value],
      allOf: (schema, value) => [{ allOf: [schema] }, value],
    };
    function build(fields, renames) {
      const members = fields.map(({ isRenamed, holder, inner }, index) => [
        `${renames && isRenamed ? 'new' : 'old'}${index}`,
        HOLDERS[holder](...(inner ? build(inner, renames) : [string(), `new${index}`])),
      ]);
      const part = (at) => Object.fromEntries(members.map(([name, pair]) => [name, pair[at]]));
      return [object(part(0)), part(1)];
    }
    fc.assert(
      fc.property(shape, (fields) => {
        const [[real, expected], [edited, input]] = [build(fields, false), build(fields, true)];
        expect(mapBack(input, edited, real).input).toEqual(expected);
      }),
      { seed: 13, numRuns: 200 },
    );
  });
});

describe('results', () => {
  const convert = (result, schema?) => resultOf(result, schema, async (...given) => validateInput(...given));
  const text = (words) => ({ type: 'text', text: words });
  const source = (media_type, data) => ({ type: 'base64', media_type, data });

  test('each kind of content becomes a block that the API takes', async () => {
    const { content, live } = await convert({
      content: [
        { ...text('Hello'), annotations: { priority: 1 } },
        text(' '),
        { type: 'image', mimeType: 'image/jpeg', data: 'iVBORw0KGgo=' },
        { type: 'image', mimeType: 'image/svg+xml', data: btoa('<svg/>') },
        { type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' },
        { type: 'resource', resource: { uri: 'a:1', text: 'Plain' } },
        { type: 'resource', resource: { uri: 'a:2', mimeType: 'text/plain', blob: btoa('Coded') } },
        { type: 'resource', resource: { uri: 'a:3', mimeType: 'application/pdf', blob: 'JVBERi0=' } },
        { type: 'resource_link', uri: 'a:4', name: 'Four' },
      ],
    });
    expect(content).toEqual([
      text('Hello'),
      { type: 'image', source: source('image/png', 'iVBORw0KGgo=') },
      text('[Left out: this data of type image/svg+xml]'),
      text('[Left out: audio]'),
      text('[Resource a:1]\nPlain'),
      text('[Resource a:2]\nCoded'),
      text('[Resource a:3]'),
      { type: 'document', source: source('application/pdf', 'JVBERi0=') },
      text('[Link to resource a:4] Four'),
    ]);
    expect(live.problems).toHaveLength(2);
  });

  test('structured content is checked, unless the result is an error', async () => {
    const schema = object({ id: { type: 'integer' } });
    expect(await convert({ structuredContent: { id: 9007199254740993n } }, schema)).toMatchObject({
      content: '{"id":9007199254740993}',
      live: { fitsSchema: true, problems: [] },
    });
    const problems = async (result) => (await convert(result, schema)).live.problems;
    expect(await problems({ structuredContent: { id: 'a' } })).toEqual([expect.stringContaining('at /id')]);
    expect(await problems({ content: [text('1')] })).toEqual([expect.stringContaining('no structured content')]);
    expect(await convert({ content: [text('No')], isError: true }, schema)).toMatchObject({
      content: 'No',
      isError: true,
      live: { fitsSchema: undefined, problems: [] },
    });
  });
});

test('blank input has what is required, and ends on a schema that contains itself', () => {
  const edit = object({ old: string(), count: { type: 'integer', default: 1 } }, { required: ['old', 'count'] });
  const edits = { type: 'array', items: { $ref: '#/$defs/edit' } };
  const schema = object(
    { edits, mode: { enum: ['a'] }, extra: string() },
    { required: ['edits', 'mode'], $defs: { edit } },
  );
  expect(blankValue(schema)).toEqual({ edits: [{ old: '', count: 1 }], mode: 'a' });
  expect(blankValue(object({ a: { $ref: '#' }, b: { $ref: '#' } }, { required: ['a', 'b'] }))).toHaveProperty('a.a');
});
