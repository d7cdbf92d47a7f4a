import type { Doubt } from '../../traced';
import type { Schema } from '../values';

// Where earlier releases of Zod 4 list a tool otherwise than the one that is run here. Zod 3.25 has the first of them as
// `zod/v4`. `earliest` is the lowest release that the project allows, as a major and a minor number.

export type Release = readonly [major: number, minor: number];

const mayBeBefore = (minor: number, earliest: Release | undefined): boolean =>
  !earliest || earliest[0] < 4 || (earliest[0] === 4 && earliest[1] < minor);

const DESCRIBES = /^(describe|meta)$/;
const WRAPS = /^(optional|nullable|nullish|nonoptional|default|prefault|catch|transform|pipe|readonly|brand|register)$/;
const SETTLES_REQUIRED = /^(optional|nullish|nonoptional|default|prefault|array)$/;

/** The calls of a chain, from the last to the first. */
function callsIn(schema: Schema | undefined): Schema[] {
  return schema ? [schema, ...callsIn(schema.receiver)] : [];
}

export function doubtOfDescription(schema: Schema | undefined, earliest: Release | undefined): Doubt | undefined {
  if (!mayBeBefore(3, earliest)) return undefined;
  const calls = callsIn(schema);
  const describedAt = calls.findIndex(({ method }) => DESCRIBES.test(method));
  const check = calls.slice(0, Math.max(0, describedAt)).findLast(({ method }) => !WRAPS.test(method));
  if (!check) return undefined;
  const reason = `Zod 4.0 to 4.2 drop a description that comes before \`${check.method}\`. Put \`describe\` last to be sure.`;
  return { span: check.span, reason };
}

export function doubtOfRequired(field: Schema | undefined, earliest: Release | undefined): Doubt | undefined {
  if (!mayBeBefore(5, earliest)) return undefined;
  const call = callsIn(field).find(
    ({ method }) => SETTLES_REQUIRED.test(method) || /^(preprocess|catch)$/.test(method),
  );
  if (!call || SETTLES_REQUIRED.test(call.method)) return undefined;
  const reason = `Before 4.5, releases of Zod 4 differ on whether a field with \`${call.method}\` is required.`;
  return { span: call.span, reason };
}
