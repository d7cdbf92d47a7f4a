import { expect, test } from 'vitest';
import { lintRequest } from '../../../testing/lint';
import { describeLosses } from '../losses';
import { readTools } from '../read';

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const body = (schema) => ({ requestBody: { required: true, content: { 'application/json': { schema } } } });
const object = (properties, rest) => ({ type: 'object', properties, ...rest });
const TEXT = { type: 'string' };

async function read(paths, schemas = {}, components = {}) {
  const imported = await readTools(JSON.stringify({ openapi: '3.0.3', paths, components: { schemas, ...components } }));
  const tools = imported.tools.map((tool) => tool.definition);
  expect(lintRequest({ tools }).filter(({ severity }) => severity === 'error')).toEqual([]);
  return { tools, schema: tools[0].input_schema, lost: describeLosses(imported.losses).join('\n') };
}

const readBody = (schema, schemas) => read({ '/a': { post: body(schema) } }, schemas);

test('parameters and the body are merged, with clashes resolved and legal keys', async () => {
  const query = (name) => ({ name, in: 'query', schema: TEXT });
  const parameters = [
    query('sent<'),
    query('sent>'),
    query('filter[to]'),
    query('filter_to'),
    { name: 'Accept', in: 'header' },
  ];
  const { tools, schema, lost } = await read(
    {
      '/parcels/{id}': {
        parameters: [{ $ref: '#/components/parameters/id' }],
        put: {
          operationId: 'parcels.update',
          summary: 'Update a parcel',
          description: 'Replaces it.',
          parameters,
          ...body(ref('Parcel')),
        },
      },
    },
    {
      Parcel: {
        allOf: [
          object({ id: { type: 'integer' }, made: { readOnly: true } }, { required: ['id', 'made'] }),
          object({ to: TEXT }),
        ],
      },
    },
    { parameters: { id: { name: 'id', in: 'path', description: 'Its id.', schema: TEXT } } },
  );
  expect(tools[0]).toMatchObject({ name: 'parcels_update', description: 'Update a parcel. Replaces it.' });
  expect(Object.keys(schema.properties)).toEqual([
    'id',
    'sent_lt',
    'sent_gt',
    'filter_to_2',
    'filter_to',
    'body_id',
    'to',
  ]);
  expect(schema.properties.id).toEqual({ type: 'string', description: 'Its id.' });
  expect(schema.required).toEqual(['id', 'body_id']);
  for (const change of ['`id` is called `body_id`', '`sent<` is called `sent_lt`', 'Read-only', '`Accept`']) {
    expect(lost).toContain(change);
  }
});

test('names are made up where they are missing, and are unique', async () => {
  const { tools } = await read({ '/a/{id}': { get: {}, put: { operationId: 'x' }, post: { operationId: 'x' } } });
  expect(tools.map(({ name }) => name)).toEqual(['get_a_by_id', 'x', 'x_2']);
});

test('a body that is not a plain object is one parameter', async () => {
  const choice = { oneOf: [object({ a: TEXT }), object({ b: TEXT })] };
  expect((await readBody(choice)).schema).toEqual(object({ body: choice }, { required: ['body'] }));
});

test('circular references are kept, and a component that is used once is written in place', async () => {
  const { schema } = await readBody(ref('Tree'), { Tree: object({ parts: { items: ref('Tree') } }), Unused: TEXT });
  const parts = { items: { $ref: '#/$defs/Tree' } };
  expect(schema).toEqual(object({ parts }, { $defs: { Tree: object({ parts }) } }));
  const once = await readBody(object({ to: { ...ref('Place'), description: 'Where.' } }), { Place: TEXT });
  expect(once.schema.properties.to).toEqual({ type: 'string', description: 'Where.' });
});

test("3.0's idioms become JSON Schema 2020-12", async () => {
  const { schema } = await readBody(
    object({
      a: { type: 'string', enum: ['x'], nullable: true, example: 'x', 'x-order': 1 },
      b: { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false, required: true },
      c: { anyOf: [TEXT, { nullable: true }] },
      d: { allOf: [TEXT], nullable: true, description: 'D.' },
      e: { type: 'string', pattern: '(?P<x>a)' },
    }),
  );
  expect(schema.properties).toEqual({
    a: { type: ['string', 'null'], enum: ['x', null], examples: ['x'] },
    b: { type: 'number', exclusiveMinimum: 0, maximum: 9 },
    c: { anyOf: [TEXT, { type: 'null' }] },
    d: { description: 'D.', anyOf: [{ allOf: [TEXT] }, { type: 'null' }] },
    e: { type: 'string', description: 'Must match (?P<x>a)' },
  });
});

test('references that lead nowhere, elsewhere or only to themselves are named', async () => {
  const { schema, lost } = await readBody(object({ a: ref('Gone'), b: { $ref: 'other.yaml' }, c: ref('Loop') }), {
    Loop: ref('Loop'),
  });
  expect(schema.properties).toEqual({ a: {}, b: {}, c: {} });
  for (const name of ['Gone', 'other.yaml', 'Loop']) expect(lost).toContain(name);
});

test.each([
  ['doubles at each step', 60, (next) => object({ a: next, b: next })],
  ['is very long', 5000, (next) => object({ a: next })],
  ['doubles through allOf', 60, (next) => ({ allOf: [next, next] })],
])('a chain that %s stays in proportion', async (_kind, length, link) => {
  const schemas = Object.fromEntries(Array.from({ length }, (_, index) => [`S${index}`, link(ref(`S${index + 1}`))]));
  const { schema } = await readBody(ref('S0'), { ...schemas, [`S${length}`]: TEXT });
  expect(JSON.stringify(schema).length).toBeLessThan(JSON.stringify(schemas).length * 2);
});

test('a document whose tools would be too large together is refused', async () => {
  const paths = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [`/${index}`, { post: body(ref('Big')) }]),
  );
  await expect(read(paths, { Big: { description: 'x'.repeat(1_000_000) } })).rejects.toThrow('limit of 64 MB');
});

test('keys such as __proto__ are ordinary keys', async () => {
  const { schema } = await readBody(object({ ['__proto__']: TEXT, constructor: TEXT }));
  expect(Object.keys(schema.properties)).toEqual(['__proto__', 'constructor']);
});

test('names and types that YAML reads as other values', async () => {
  const parameters = [{ name: 2024, in: 'query', schema: { type: ['string', null] } }, { in: 'query' }];
  const { tools, schema, lost } = await read({ '/a': { get: { operationId: 7, parameters } } });
  expect([tools[0].name, schema.properties]).toEqual(['7', { 2024: { type: ['string', 'null'] } }]);
  expect(lost).toContain('has no name');
});

test('mending one type of a list keeps the others', async () => {
  const { schema } = await readBody(object({ photo: { type: ['file', 'Integer', 'null'] } }));
  expect(schema.properties.photo.type).toEqual(['string', 'integer', 'null']);
});

test('a read-only property is not required by another part of an allOf', async () => {
  const Base = object({ id: { ...TEXT, readOnly: true } });
  const Named = object({ name: TEXT }, { required: ['id', 'name'] });
  const sent = object({ name: TEXT }, { required: ['name'] });
  const inline = await readBody(object({ pet: { allOf: [ref('Base'), Named] } }), { Base });
  expect(inline.schema.properties.pet.allOf).toEqual([object({}), sent]);

  const pet = { allOf: [ref('Base'), ref('Named')] };
  const shared = await readBody(object({ owner: ref('Named'), pet }), { Base, Named });
  expect(shared.schema.$defs).toEqual({ Named, Named_2: sent });
  const merged = await readBody({ allOf: [Base, object({ id: TEXT, name: TEXT })] });
  expect(merged.schema).toEqual(object({ name: TEXT }));
});

test('a property is read-only through allOf and references, unless it says otherwise', async () => {
  const properties = { a: { allOf: [ref('Time')] }, b: ref('Alias'), c: { ...ref('Time'), readOnly: false } };
  const { schema } = await readBody(object(properties, { required: ['a', 'b', 'c'] }), {
    Time: { ...TEXT, readOnly: true },
    Alias: ref('Time'),
  });
  expect([Object.keys(schema.properties), schema.required]).toEqual([['c'], ['c']]);
});

test('the descriptions of a merged body, and both of a parameter, are kept', async () => {
  const { requestBody } = body(object({ a: TEXT }, { description: 'Give a or b.', example: { a: 'x' } }));
  const parameters = [
    { name: 'inline', description: 'Order', schema: { description: 'Up or down.' } },
    { name: 'referred', description: 'Order.', schema: ref('Order') },
    { name: 'repeated', description: 'Order.', schema: { description: 'Order' } },
  ];
  const { schema, lost } = await read(
    { '/a': { post: { parameters, requestBody: { ...requestBody, description: 'The pet' } } } },
    { Order: { description: 'Up or down.' } },
  );
  expect(schema).toMatchObject({
    description: 'The pet. Give a or b.',
    properties: {
      inline: { description: 'Order. Up or down.' },
      referred: { description: 'Order. Up or down.' },
      repeated: { description: 'Order.' },
    },
  });
  expect(lost).toContain('Examples of a whole body');
});
