import { TOOL_FIELDS } from '../claude/tool-fields';
import type { Path } from '../document/json';
import type { Content, Operation } from '../document/operations';
import { KEYWORDS } from './keywords';

const KEYWORD_ORDER = [...KEYWORDS.keys()];
const FIELD_ORDER = Object.keys(TOOL_FIELDS);

function setInOrder(order: readonly string[], path: Path, key: string, content: Content): Operation {
  const position = order.indexOf(key);
  return { op: 'set', path: [...path, key], after: position < 0 ? undefined : order.slice(0, position), ...content };
}

/** Sets a schema's keyword. A new one goes where a reader would look for it. */
export function setKeyword(schemaPath: Path, keyword: string, content: Content): Operation {
  return setInOrder(KEYWORD_ORDER, schemaPath, keyword, content);
}

export function setToolField(field: string, content: Content): Operation {
  return setInOrder(FIELD_ORDER, [], field, content);
}
