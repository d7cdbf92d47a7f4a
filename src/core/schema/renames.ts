import { asObject, entriesOf, equalJson, type Json, type JsonObject, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { groupBy } from '../group-by';
import { typesOf } from './walk';

interface Property {
  readonly name: string;
  readonly schema: Json;
  readonly index: number;
}

const described = ({ schema }: Property): Json | undefined => valueAt(schema, ['description']) || undefined;
const typed = ({ schema }: Property): string => typesOf(asObject(schema) ?? {}).find((type) => type !== 'null') ?? '';

/** What makes two properties the same one, surest first. Renaming leaves a property in its place. */
const EVIDENCE: readonly ((property: Property) => Json | undefined)[] = [
  (property) => described(property) && [property.index, described(property) ?? ''],
  ({ name }) => name,
  ({ name }) => name.toLowerCase().replace(/[-_\s]/g, ''),
  described,
  ({ schema }) => schema,
  (property) => [property.index, typed(property)],
  typed,
];

/** For each key of one `properties` that was another key in an earlier version of it, that earlier key. */
export function formerNames(before: JsonObject, after: JsonObject): Map<string, string> {
  const names = new Map<string, string>();
  const [keysBefore, keysAfter] = [Object.keys(before), Object.keys(after)];
  if (equalJson(keysBefore, keysAfter)) return names;

  const listed = (properties: JsonObject): Set<Property> =>
    new Set(entriesOf(properties).map(([name, schema], index) => ({ name, schema, index })));
  const [lost, found] = [listed(before), listed(after)];
  for (const evidence of EVIDENCE) {
    const keyOf = (property: Property): string => printCompact(evidence(property) ?? null);
    const earlier = groupBy([...lost], keyOf);
    for (const [key, [now, ...rivals]] of groupBy([...found], keyOf)) {
      const [was, ...others] = earlier.get(key) ?? [];
      if (key === 'null' || !now || !was || rivals.length + others.length > 0) continue;
      if (now.name !== was.name) names.set(now.name, was.name);
      found.delete(now);
      lost.delete(was);
    }
  }
  return names;
}
