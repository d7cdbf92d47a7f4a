import { expect, test } from 'vitest';
import { printJson } from '../../document/print';
import { readTools } from '../read';

async function read(document, files) {
  const readNeighbour = async (path) => files[path] ?? Promise.reject(new Error('there is no such file'));
  const { tools, losses } = await readTools(printJson(document), { readNeighbour: files && readNeighbour });
  return {
    schemas: Object.fromEntries(tools.map(({ definition }) => [definition.name, definition.input_schema])),
    omitted: losses.filter(({ isOmission }) => isOmission).map(({ message }) => message),
  };
}

test('Swagger 2.0 keeps shared bodies, form fields and definitions', async () => {
  const size = { type: 'string', enum: ['s', 'l'], default: 's' };
  const { schemas, omitted } = await read({
    swagger: '2.0',
    paths: {
      '/pets/{id}': {
        put: { operationId: 'update' },
        parameters: [{ name: 'id', in: 'path', type: 'integer', minimum: 1 }, { $ref: '#/parameters/pet' }],
      },
      '/photos': {
        post: { operationId: 'upload', parameters: [{ name: 'size', in: 'formData', required: true, ...size }] },
      },
    },
    parameters: { pet: { name: 'pet', in: 'body', schema: { $ref: '#/definitions/Pet' } } },
    definitions: { Pet: { type: 'object', required: ['name'], properties: { name: { type: 'string' } } } },
  });
  expect(schemas).toEqual({
    update: {
      type: 'object',
      properties: { id: { type: 'integer', minimum: 1 }, name: { type: 'string' } },
      required: ['id', 'name'],
    },
    upload: { type: 'object', properties: { size }, required: ['size'] },
  });
  expect(omitted).toEqual([]);
});

test("OpenAPI 3.2's other methods and shared media types are read, without int64's bounds", async () => {
  const id = { type: 'integer', minimum: 0, maximum: 9223372036854775807n };
  const requestBody = { content: { 'application/json': { $ref: '#/components/mediaTypes/Copy' } } };
  const { schemas } = await read({
    openapi: '3.2.0',
    paths: { '/p': { query: { operationId: 'find' }, additionalOperations: { COPY: { requestBody } } } },
    components: { mediaTypes: { Copy: { schema: { properties: { id } } } } },
  });
  expect(Object.keys(schemas)).toEqual(['find', 'copy_p']);
  expect(schemas.copy_p.properties).toEqual({ id: { type: 'integer', minimum: 0 } });
});

const SPLIT = {
  openapi: '3.0.3',
  paths: {
    '/pets': { $ref: './paths/pets.yaml' },
    '/a': { get: { operationId: 'a', parameters: [{ $ref: 'params.yaml#/Id' }] } },
  },
};

test('references lead through other files, each from its own folder', async () => {
  const { schemas, omitted } = await read(SPLIT, {
    'paths/pets.yaml':
      'post:\n  operationId: add\n  requestBody: {content: {application/json: {schema: {$ref: ../Pet.yaml}}}}',
    'Pet.yaml': 'properties:\n  mother: {$ref: "#"}',
    'params.yaml': 'Id: {name: id, in: query, schema: {$ref: "#/Text"}}\nText: {type: string}',
  });
  expect(schemas.a.properties).toEqual({ id: { type: 'string' } });
  expect(schemas.add.properties).toEqual({ mother: { $ref: '#/$defs/Pet' } });
  expect(omitted).toEqual([]);
});

test('a file that cannot be read is named as left out', async () => {
  expect((await read(SPLIT, {})).omitted).toEqual([
    '`paths/pets.yaml` is left out: there is no such file.',
    '`params.yaml#/Id` is left out: there is no such file.',
  ]);
  expect((await read(SPLIT)).omitted[0]).toContain('open that file together');
});
