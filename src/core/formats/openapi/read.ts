import { API_LIMITS } from '../../claude/limits';
import { legalToolName, nameGiver } from '../../claude/names';
import { asObject, entriesOf } from '../../document/json';
import { checkToolCount, ImportError } from '../import-error';
import { noteInto, readingOf, readNoting } from '../reading';
import type { ImportedTool, Note, ReadContext, Reading, ReadingLoss, Slot } from '../types';
import { bundleSchema } from './bundle';
import { ApiDocument, type ApiOperation, asSentence, nameIn, operationsOf, trimmedText } from './document';
import { inputSchemaOf } from './inputs';
import { joinNeighbours } from './neighbours';
import { upgraded } from './swagger';

const FIELDS = { name: ['operationId'], description: ['description'] };

/** One tool for each operation of a Swagger 2.0 or OpenAPI 3 document. */
export async function readOpenApi({ value, path }: Slot, { readNeighbour, pause }: ReadContext): Promise<Reading> {
  const { root, failures } = await joinNeighbours(asObject(value) ?? {}, readNeighbour);

  const losses: ReadingLoss[] = [];
  const note = noteInto(losses, path);
  note('Routes, responses and security are not part of a tool: your code makes each call.');
  if (entriesOf(root.webhooks).length > 0) note('Webhooks are left out: the API calls those, not you.');
  const document = new ApiDocument(root, failures);
  const operations = operationsOf(document, note);
  if (operations.length === 0) {
    const reasons = losses.filter(({ isOmission }) => isOmission).map(({ message }) => message);
    throw new ImportError(['This OpenAPI document has no operations under `paths`.', ...reasons.slice(0, 1)].join(' '));
  }
  checkToolCount(operations.length);

  const giveName = nameGiver(API_LIMITS.portableNameLength);
  const tools: ImportedTool[] = [];
  for (const source of operations) {
    await pause?.();
    const origin = { path: [...path, ...source.path], fields: FIELDS };
    const read = readNoting(origin.path, losses, (note) => {
      const operation = 'openapi' in root ? source : upgraded(source, document, note);
      const definition = {
        name: nameOf(source, giveName, note),
        description: descriptionOf(source),
        input_schema: bundleSchema(inputSchemaOf(operation, document, note), document, note),
      };
      document.spend(definition.description.length);
      return { definition, origin, detail: routeOf(source) };
    });
    tools.push(...read);
  }
  return readingOf(tools, losses);
}

function nameOf({ method, route, operation }: ApiOperation, giveName: (name: string) => string, note: Note): string {
  const id = nameIn(operation.operationId);
  const name = giveName(legalToolName(id || `${method} ${route.replaceAll('{', 'by ')}`));
  if (!id) note('An operation without an `operationId` is named after its method and route.');
  else if (name !== id) note('The `operationId` is changed to a name that is legal and unique.');
  return name;
}

function descriptionOf(source: ApiOperation): string {
  const summary = trimmedText(source.operation.summary);
  const description = trimmedText(source.operation.description);
  const lead = description.startsWith(summary.replace(/\.$/, '')) ? '' : summary;
  const sentences = [
    source.operation.deprecated === true && 'Deprecated.',
    description ? asSentence(lead) : lead,
    description,
  ];
  return sentences.filter(Boolean).join(' ') || routeOf(source);
}

function routeOf({ method, route }: ApiOperation): string {
  return `${method.toUpperCase()} ${route}`;
}
