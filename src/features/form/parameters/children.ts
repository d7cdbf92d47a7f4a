import { COMBINATORS, DEFINITION_KEYWORDS } from '../../../core/authoring/keywords';
import type { Located } from '../../../core/authoring/parameter-shape';
import { isArray, isObject, type Path, startsWith } from '../../../core/document/json';
import type { Problem } from '../../../core/lint/report';

const NAMED_KEYWORDS = ['properties', ...DEFINITION_KEYWORDS] as const;
export const LIST_KEYWORDS = [...COMBINATORS, 'prefixItems'] as const;
export const SINGLE_KEYWORDS = ['items', 'propertyNames', 'additionalProperties'] as const;

/** Whether a place belongs to one of the rows under a schema, rather than to the schema's own row. */
function isInChildRow({ schema, path: own }: Located, path: Path): boolean {
  if (!startsWith(path, own)) return false;
  const [keyword, key] = path.slice(own.length);
  if (SINGLE_KEYWORDS.some((single) => single === keyword)) return isObject(schema[String(keyword)]);
  if (NAMED_KEYWORDS.some((named) => named === keyword)) return key !== undefined && isObject(schema[String(keyword)]);
  return LIST_KEYWORDS.some((list) => list === keyword) && key !== undefined && isArray(schema[String(keyword)]);
}

export function ownProblems(problems: readonly Problem[], located: Located): Problem[] {
  return problems.filter(({ path }) => !isInChildRow(located, path));
}
