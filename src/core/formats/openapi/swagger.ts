import { upgradeFromTwoToThree } from '@scalar/openapi-upgrader/2.0-to-3.0';
import { asArray, asObject, isObject, type JsonObject, valueAt } from '../../document/json';
import type { Note } from '../types';
import type { ApiDocument, ApiOperation } from './document';

/**
 * A Swagger 2.0 operation as OpenAPI 3 has it. The library gets one operation's parameters, written out: given a whole
 * document, it misses a body that is shared or referred to, and drops the `enum`, `items` and bounds of form fields.
 */
export function upgraded(source: ApiOperation, document: ApiDocument, note: Note): ApiOperation {
  const given = [...asArray(source.shared), ...asArray(source.operation.parameters)];
  const all = given.map((parameter) => document.follow(parameter, note, ['parameters'])).filter(isObject);
  const body = all.findLast((parameter) => parameter.in === 'body');
  const parameters = all
    .filter((parameter) => parameter.in !== 'body' || parameter === body)
    .map((parameter): JsonObject => {
      document.spend(document.sizeOf(parameter));
      return { ...parameter, in: parameter.in === 'formData' ? 'form' : parameter.in || 'query' };
    });
  const result = upgradeFromTwoToThree({ swagger: '2.0', paths: { '/': { post: { parameters } } } }) as JsonObject;
  const inputs = asObject(valueAt(result, ['paths', '/', 'post']));
  return { ...source, shared: undefined, operation: { ...source.operation, parameters: undefined, ...inputs } };
}
