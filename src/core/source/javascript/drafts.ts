import type { Declaration } from '../language';
import type { Span } from '../project';
import { type Doubt, implied, type Traced, tracedObject, unknown, type Writer } from '../traced';
import type { Evaluator } from './evaluator';
import { referencesInLiteral } from './references';
import { doubted, memberWriter, trace, traceSettled } from './trace';
import { type Dict, isCallable, likely, opaque, primitive, type Value } from './values';
import type { Dialect } from './zod/convert';

/** A tool as it was handed to a framework. */
export interface Draft {
  readonly framework: string;
  readonly span: Span;
  readonly name: Value;
  /** Its description, and whatever else goes out under its own key. */
  readonly fields: ReadonlyMap<string, Value>;
  readonly schema?: Value;
  /** How its framework converts Zod. Without one, the schema goes out as it is. */
  readonly dialect?: Dialect;
  readonly doubt?: Doubt;
  /** The object that holds its fields, and the key of the schema in it. */
  readonly config?: Dict;
  readonly schemaKey?: string;
  readonly write?: Writer;
}

export const MCP_FIELDS = ['title', 'annotations', 'outputSchema', 'icons', '_meta'];
export const SCHEMA_KEYS = ['input_schema', 'inputSchema', 'parameters', 'schema'];
const IS_MCP = /MCP|Agent SDK/;

export const DIALECTS = {
  mcp: { 3: { strictUnions: true, pipeStrategy: 'input' }, 4: { target: 'draft-7', io: 'input' } },
  mcp2: { 4: { target: 'draft-2020-12', io: 'input' } },
  anthropic: { 4: { reused: 'ref' } },
  aiSdk: { 3: { $refStrategy: 'none' }, 4: { target: 'draft-7', io: 'input', reused: 'inline' }, closes: true },
  langChain: { 3: {}, 4: {} },
  fastMcp: { 3: {}, 4: { target: 'draft-7', io: 'input' }, closes: true },
} as const satisfies Record<string, Dialect>;

/** Takes a tool's fields out of an object: those named, or else all that are data. */
export function draftOf(
  machine: Evaluator,
  framework: string,
  value: Value,
  span: Span,
  schemaKey: string,
  keys?: readonly string[],
): Draft {
  const guess = likely(value);
  const config = guess.kind === 'dict' ? guess : undefined;
  const doubt = value.kind === 'opaque' ? value : config?.doubt;
  // Where all of it is in doubt anyway, what is written is shown.
  const get = (key: string): Value =>
    (config && (config.doubt ? machine.own(config, key) : machine.member(config, key, span))) ||
    primitive(undefined, span);
  const isAbsent = (key: string, member: Value): boolean =>
    member.kind === 'nothing' ||
    isCallable(member) ||
    (member.kind === 'opaque' && !!config?.inherits && !config.members.has(key) && key !== 'description');
  const own =
    keys ??
    [...(config?.members.keys() ?? [])].filter(
      (key) => key !== 'name' && key !== schemaKey && !/^(run|parse|handler|execute)$/.test(key),
    );
  const fields = new Map(own.map((key) => [key, get(key)] as const).filter(([key, member]) => !isAbsent(key, member)));
  const schema = get(schemaKey);
  return {
    framework,
    span,
    name: config ? get('name') : value,
    fields,
    schema: schema.kind === 'nothing' ? undefined : schema,
    doubt,
    config,
    schemaKey,
  };
}

/** Whether a value is a Zod schema or a raw shape of them. */
export function isZod(machine: Evaluator, value: Value): boolean {
  return (
    value.kind === 'schema' ||
    (value.kind === 'dict' && machine.entries(value).some(([, member]) => likely(member).kind === 'schema'))
  );
}

export function declarationOf(machine: Evaluator, draft: Draft, name: Traced): Declaration {
  const { framework, span, config, schemaKey } = draft;
  const isMcp = IS_MCP.test(framework);
  const fields = [...draft.fields].map(([key, value]): [string, Traced | undefined] => [
    key,
    key === 'outputSchema' && draft.dialect ? schemaOf(machine, draft, value, 'output') : trace(machine, value),
  ]);
  const own = fields.filter(([key]) => !isMcp || key === 'description');
  const isBuiltIn = !draft.schema && draft.fields.has('type') && !draft.dialect;
  const schema = isBuiltIn ? undefined : schemaOf(machine, draft, draft.schema);
  const isType = ([key]: [string, unknown]): boolean => key === 'type';
  const isDescription = ([key]: [string, unknown]): boolean => key === 'description';
  const definition = tracedObject(span, [
    ...own.filter(isType),
    ['name', name],
    ...own.filter(isDescription),
    ['input_schema', schema],
    ...own.filter((field) => !isType(field) && !isDescription(field)),
  ]);
  const extras = tracedObject(
    span,
    fields.filter((field) => !own.includes(field)),
  );
  const shown = new Map([...definition.members, ...extras.members].filter(([key]) => config?.members.has(key)));
  const hidden = [...definition.members.keys()].filter(
    (key) => !shown.has(key) && (key !== 'description' || schemaKey === undefined),
  );
  return {
    framework,
    span,
    definition: {
      ...definition,
      doubt: draft.doubt,
      write: draft.write ?? (config && memberWriter(machine, config, shown, hidden)),
      references: (path) =>
        config && path.length === 1 ? referencesInLiteral(config, path, (file) => machine.textOf(file)) : [],
    },
    ...(isMcp && { extras }),
  };
}

function schemaOf(
  machine: Evaluator,
  draft: Draft,
  given: Value | undefined,
  io: 'input' | 'output' = 'input',
): Traced {
  const { span, framework } = draft;
  const notKnown = (doubt: Doubt): Traced => unknown(doubt.span, doubt.reason, { type: 'object' });
  if (!given) {
    if (framework === 'LangChain') {
      return notKnown(opaque(span, 'LangChain makes up the schema of a tool that takes one string.'));
    }
    return implied({ type: 'object', properties: {} }, span);
  }
  const value = likely(given);
  const takesShapes = draft.dialect === DIALECTS.mcp;
  const isShape =
    value.kind === 'dict' &&
    (isZod(machine, value) || (takesShapes && !value.members.has('type') && !value.members.has('properties')));
  let result: Value = value;
  if (value.kind === 'schema' || isShape) {
    const isSecond =
      takesShapes && [...machine.packages].some((name) => /^@modelcontextprotocol\/server(\/|$)/.test(name));
    const dialect: Dialect = isSecond ? DIALECTS.mcp2 : (draft.dialect ?? DIALECTS.mcp);
    const schema =
      value.kind === 'schema'
        ? value
        : ({ kind: 'schema', span: value.span, method: 'object', args: [value] } as const);
    result = machine.zod.convert(schema, io === 'input' ? dialect : { ...dialect, 4: { ...dialect[4], io } });
  }
  const traced = traceSettled(machine, result);
  if (!traced || traced.kind === 'unknown') return notKnown(traced ?? opaque(value.span));
  const isObject = traced.kind === 'object' && traced.members.has('properties');
  if (
    value.kind === 'schema' &&
    (takesShapes || framework === 'LangChain') &&
    (!isObject || /^(\w*[rR]efine|transform|pipe|preprocess|optional|default)$/.test(value.method))
  ) {
    return isObject
      ? doubted(
          traced,
          opaque(
            value.span,
            'What is listed for a schema that is not a plain object depends on the library’s version.',
          ),
        )
      : notKnown(
          opaque(value.span, 'This is not an object schema, so what is listed depends on the library’s version.'),
        );
  }
  return doubted(traced, given.kind === 'opaque' ? given : undefined);
}
