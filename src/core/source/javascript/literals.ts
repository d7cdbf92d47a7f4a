import { DIALECTS, type Draft, draftOf, isZod, MCP_FIELDS, SCHEMA_KEYS } from './drafts';
import type { Evaluator } from './evaluator';
import { type Dict, knownString, likely, opaque, type Value } from './values';

const BUILT_IN = /^[a-z_]+_\d{8}$/;
const HANDLERS = ['handler', 'execute', 'func', 'run', 'handle', '_call', 'invoke'];
/** Where the AI SDK's provider for Claude takes each field from. */
const PROVIDER_FIELDS = new Map([
  ['input_examples', ['inputExamples']],
  ['cache_control', ['providerOptions', 'anthropic', 'cacheControl']],
  ['defer_loading', ['providerOptions', 'anthropic', 'deferLoading']],
  ['allowed_callers', ['providerOptions', 'anthropic', 'allowedCallers']],
  ['eager_input_streaming', ['providerOptions', 'anthropic', 'eagerInputStreaming']],
]);

/** The tool that an object is, if it has a tool's shape. A name and a description are not enough. */
export function literalDraft(machine: Evaluator, dict: Dict, isListed = false): Draft | undefined {
  const { span } = dict;
  const has = (key: string): boolean =>
    dict.members.has(key) || (dict.inherits?.kind === 'dict' && dict.inherits.members.has(key));
  const get = (key: string): Value => likely(machine.member(dict, key, span));
  // A Zod shape with a field called `name` describes tools, and is not one.
  if (!isListed && (!has('name') || get('name').kind === 'schema')) return undefined;
  const key = SCHEMA_KEYS.find(has);
  const parent = dict.inherits?.kind === 'dict' ? dict.inherits.inherits : undefined;
  const base = parent?.kind === 'opaque' ? parent.origin?.path.at(-1) : undefined;
  // LangChain's plain `Tool` takes one string, and so has no schema of its own.
  if (!key && base === 'Tool' && has('_call')) {
    return draftOf(machine, 'LangChain', dict, span, 'schema', ['description']);
  }
  if (!key) {
    if (BUILT_IN.test(knownString(get('type')) ?? '')) return draftOf(machine, 'literal', dict, span, 'input_schema');
    return isListed
      ? draftOf(machine, 'MCP SDK', dict, span, 'inputSchema', ['description', ...MCP_FIELDS])
      : undefined;
  }

  const schema = get(key);
  const isJsonSchema =
    schema.kind === 'dict' &&
    (schema.members.has('properties') || /^object$/i.test(knownString(machine.own(schema, 'type')) ?? ''));
  const isOfZod = !isJsonSchema && isZod(machine, schema);
  if (key === 'parameters' && !isJsonSchema && !isOfZod && !(schema.kind === 'opaque' && has('description'))) {
    return undefined;
  }
  if (key === 'schema' && !(has('description') && (isOfZod || isJsonSchema) && HANDLERS.some(has))) return undefined;
  if (schema.kind === 'text' || schema.kind === 'scalar' || schema.kind === 'closure' || schema.kind === 'list') {
    return undefined;
  }

  const keys =
    key === 'inputSchema'
      ? ['description', ...MCP_FIELDS]
      : key === 'input_schema'
        ? undefined
        : ['description', 'strict'];
  const draft = draftOf(machine, key === 'inputSchema' ? 'MCP literal' : 'literal', dict, span, key, keys);
  if (base === 'StructuredTool') return { ...draft, framework: 'LangChain', dialect: DIALECTS.langChain };
  // Bedrock wraps the schema once more.
  if (schema.kind === 'dict' && schema.members.size === 1 && schema.members.has('json')) {
    return { ...draft, framework: 'literal', schema: machine.own(schema, 'json') };
  }
  if (!isOfZod && key !== 'schema') return draft;
  return {
    ...draft,
    dialect: DIALECTS.mcp,
    doubt:
      draft.doubt ?? opaque(span, 'The code that hands this tool to a framework was not found, and may change it.'),
  };
}

/** A tool of the AI SDK, which is named by its key. */
export function keyedDraft(machine: Evaluator, config: Value, name: Value, span = config.span): Draft {
  const key = likely(machine.member(config, 'inputSchema', span)).kind === 'nothing' ? 'parameters' : 'inputSchema';
  const draft = draftOf(machine, 'AI SDK', config, span, key, ['description', 'strict']);
  const options = [...PROVIDER_FIELDS].flatMap(([field, path]) => {
    const given = path.reduce<Value | undefined>(
      (value, step) => (value?.kind === 'dict' ? machine.own(value, step) : undefined),
      config,
    );
    return given ? [[field, opaque(given.span, 'The provider makes a field of the tool from this.')] as const] : [];
  });
  return { ...draft, name, fields: new Map([...draft.fields, ...options]), dialect: DIALECTS.aiSdk };
}
