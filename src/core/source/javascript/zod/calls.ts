import type { Span } from '../../project';
import type { Schema, Value } from '../values';

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** The only functions of Zod that are ever called. Each makes a schema or a check, and none of them takes input. */
export const FUNCTIONS = names(`any array base64 base64url bigint boolean cidrv4 cidrv6 coerce.boolean coerce.date
  coerce.number coerce.string cuid cuid2 custom date discriminatedUnion e164 email emoji enum float32 float64 gt gte
  guid hostname httpUrl int int32 intersection ipv4 ipv6 iso.date iso.datetime iso.duration iso.time json jwt lazy
  literal looseObject lt lte maximum maxLength minimum minLength nanoid nativeEnum never null nullable nullish number
  object optional partialRecord preprocess record regex strictObject string stringbool tuple uint32 ulid undefined
  union unknown url uuid uuidv4 uuidv7 void xor`);

export const METHODS = names(`and array base64 brand catch catchall check cuid cuid2 date datetime deepPartial default
  describe duration email emoji endsWith exclude extend extract finite gt gte includes int ip keyof length loose lt lte
  max merge meta min multipleOf nanoid negative nonempty nonnegative nonoptional nonpositive nullable nullish omit
  optional or partial passthrough pick pipe positive prefault readonly refine regex register removeDefault required
  rest safe safeExtend startsWith step strict strip superRefine time toLowerCase toUpperCase transform trim ulid unwrap
  innerType url uuid`);

const MODULE = /^(?:npm:)?zod(?:@[^/]*)?(?:\/(v3|v4|v4\/mini|v4-mini|mini))?$/;

export function isZodModule(specifier: string): boolean {
  return MODULE.test(specifier);
}

/** Records a call of a function of Zod, or of a schema's method. Undefined for any other call. */
export function zodCall(callee: Value, args: readonly Value[], span: Span, method?: string): Schema | undefined {
  if (callee.kind === 'schema' && method !== undefined) {
    return /parse/i.test(method)
      ? undefined
      : { kind: 'schema', span, version: callee.version, receiver: callee, method, args };
  }
  const origin = callee.kind === 'opaque' ? callee.origin : undefined;
  const match = origin && MODULE.exec(origin.module);
  const name = origin?.path.filter((part) => part !== 'z' && part !== 'default').join('.');
  if (!match || !name || /JSONSchema|Error$|onfig$/.test(name)) return undefined;
  return {
    kind: 'schema',
    span,
    version: match[1] === undefined ? undefined : match[1] === 'v3' ? 3 : 4,
    method: name,
    args,
  };
}
