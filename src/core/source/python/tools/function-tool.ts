import type { Declaration } from '../../language';
import { type Doubt, implied, stringOf, type Text, type Traced, type TracedObject, tracedObject } from '../../traced';
import { dataOf } from '../data';
import type { Docstring } from '../docstring/sections';
import { cleanDoc, doubted, trimmed } from '../docstring/text';
import { docstringOf, parametersOf } from '../run/definitions';
import type { Machine } from '../run/machine';
import {
  type Arguments,
  argument,
  doubtOf,
  type Func,
  foreignBases,
  isNone,
  knownString,
  opaque,
  truthOf,
  unwrapped,
  type Value,
} from '../run/values';
import { alternativesOf, annotationOf, fieldArguments, isNamed } from '../schema/annotations';
import { docOf, modelSchema, newDraft } from '../schema/classes';
import { type Draft, extended, inDoubt, schemaOf, withDefinitions, without } from '../schema/dialect';
import { type Field, objectSchema } from '../schema/fields';
import { indentAt } from '../script';
import { describeField, describeFunction, documentParameter } from '../write/descriptions';
import { FASTMCP, FASTMCP_2, type Framework, LANGCHAIN, PYDANTIC_AI } from './frameworks';
import { mcpExtras } from './literal-tool';
import { fastMcpVersion } from './versions';

export interface Registration {
  readonly framework: Framework;
  readonly func: Func;
  readonly options: Arguments;
  readonly doubt?: Doubt;
}

export const UNFOLLOWED_OPTION = 'This option may change the tool when the program runs.';
const VERSION_MATTERS =
  'FastMCP 4 takes the sections out of this docstring, and FastMCP 2 sends it whole. It is read as version 4 would: pin the version in pyproject.toml or requirements.txt to be sure.';

/** The tool that a framework makes of a function. */
export function functionTool(machine: Machine, registration: Registration): Declaration {
  const { func, options } = registration;
  const signed = unwrapped(func);
  const { span } = signed;
  const version = registration.framework === FASTMCP ? fastMcpVersion(machine.modules.files, span.file) : 'new';
  const framework = version === 'old' ? FASTMCP_2 : registration.framework;
  const raw = func.members.get('__doc__');
  const doc = raw?.kind === 'text' ? cleanDoc(raw, docIndent(signed)) : undefined;
  const hasReturnType = 'returns' in signed.node && Boolean(signed.node.returns);
  let read: Docstring = { parameters: new Map() };
  if (doc && raw?.kind === 'text') read = framework.readDoc(doc, { raw, options, hasReturnType });
  const isSplit = doc && read.description && stringOf(read.description) !== stringOf(doc);
  const unsure = !version && isSplit ? { span: doc.span, reason: VERSION_MATTERS } : undefined;

  const given = framework.schemaOption === undefined ? undefined : argument(options, framework.schemaOption);
  const fields = given ? [] : fieldsOf(machine, framework, registration, read, doc);
  const schema = given
    ? givenSchema(machine, framework, given)
    : signatureSchema(machine, framework, registration, fields);
  const stated = argument(options, 'description');
  const isStated = stated && truthOf(stated) !== false;
  let description: Traced | undefined = isStated ? dataOf(machine, stated) : read.description;
  if (!description && raw && !isNone(raw)) description = opaque(raw);
  if (!description && framework === LANGCHAIN && given?.kind === 'class') description = docOf(given);
  if (description?.kind === 'text') {
    if (framework === LANGCHAIN) description = trimmed(description);
    if (!isStated || read.parameters.size > 0) description = doubted(description, unsure);
    if (stringOf(description) === '' && !framework.sendsEmpty) description = undefined;
  }

  const name = argument(options, 'name') ?? argument(options, 'name_or_callable') ?? func.members.get('__name__');
  const definition = tracedObject(span, [
    ['name', name && dataOf(machine, name)],
    ['description', description ?? (framework.sendsEmpty ? implied('', span) : undefined)],
    ['input_schema', schema],
    ...(framework.fields ?? []).map((key) => {
      const value = argument(options, key);
      return [key, value && dataOf(machine, value)] as const;
    }),
  ]);
  const unread = framework.unread?.map((key) => argument(options, key)).find(Boolean);
  const unfollowed = unread && { span: unread.span, reason: UNFOLLOWED_OPTION };
  const isUnsure = raw && !doc && !isNone(raw) && framework.readsArgs(options);
  return {
    framework: framework.name,
    span,
    definition: {
      ...definition,
      doubt: registration.doubt ?? signed.doubt ?? options.doubt ?? unfollowed ?? (isUnsure ? doubtOf(raw) : undefined),
      write: describeFunction(signed, options, doc !== undefined),
    },
    extras: framework.isMcp ? mcpExtras(machine, span, options.named) : undefined,
  };
}

function docIndent({ node, scope: { script } }: Func): string {
  const doc = node.nodeType === 'Lambda' ? undefined : docstringOf(node.body);
  return doc ? indentAt(script, script.startOf(doc)) : '';
}

export function givenSchema(machine: Machine, framework: Framework, given: Value): Traced {
  if (given.kind === 'dict') return dataOf(machine, given);
  if (given.kind !== 'class') return { ...opaque(given), standIn: { type: 'object' } };
  const schema = modelSchema(machine, framework.dialect, given);
  if (framework !== LANGCHAIN) return schema;
  // LangChain copies the fields into a model of its own.
  return without(schema, 'description', 'title', 'additionalProperties');
}

function fieldsOf(
  machine: Machine,
  framework: Framework,
  { func, options }: Registration,
  read: Docstring,
  doc?: Text,
): Field[] {
  const { node, scope, self } = unwrapped(func);
  const { script } = scope;
  const excluded = argument(options, 'exclude_args');
  const hidden = excluded?.kind === 'list' ? excluded.items.map(knownString) : [];
  const parameters = parametersOf(node);
  const hasSelf =
    self !== undefined || (scope.owner !== undefined && /^(?:self|cls)$/.test(parameters[0]?.node.arg ?? ''));
  return parameters.slice(hasSelf ? 1 : 0).flatMap(({ node: parameter, fallback: written }): Field[] => {
    const name = parameter.arg;
    const type = parameter.annotation && machine.evaluate(parameter.annotation, scope);
    const fallback = written && machine.evaluate(written, scope);
    const marks = [...(type ? marksOf(machine, type, func) : []), fallback];
    const { injected, injectedNames } = framework;
    if (
      hidden.includes(name) ||
      injectedNames?.test(name) ||
      (injected && marks.some((mark) => isNamed(mark, injected)))
    ) {
      return [];
    }
    // What a `Field` says outdoes the docstring.
    const isDescribed = marks.some((mark) => mark && fieldArguments(mark)?.named.has('description'));
    const canDocument = doc && framework.readsArgs(options) && !isDescribed;
    const otherwise = canDocument ? (words: string) => documentParameter(doc, name, words) : undefined;
    return [
      {
        name,
        span: script.spanOf(parameter),
        type,
        fallback,
        isParameter: true,
        doc: read.parameters.get(name),
        describer: (calls) => describeField({ script, node: parameter }, calls, { fallback: written, otherwise }),
      },
    ];
  });
}

/** All that may mark a type as injected: itself, its notes, the members of its union, and what those inherit from. */
function marksOf(machine: Machine, value: Value, func: Func): Value[] {
  const { scope } = unwrapped(func);
  const { type, notes } = annotationOf(machine, value, scope);
  const members = alternativesOf(type).map((member) => annotationOf(machine, member, scope).type);
  return [...notes, ...members.flatMap((member) => (member.kind === 'class' ? foreignBases(member) : [member]))];
}

function signatureSchema(
  machine: Machine,
  framework: Framework,
  { func }: Registration,
  fields: readonly Field[],
): TracedObject {
  const { node, scope, span } = unwrapped(func);
  const { dialect, titleSuffix } = framework;
  const [only] = fields;
  // Pydantic AI takes a lone model for the arguments themselves.
  if (framework === PYDANTIC_AI && fields.length === 1 && only?.type?.kind === 'class' && only.type.fields.size > 0) {
    const reason = 'Pydantic AI uses this model as the whole input, and may take the description from it.';
    return inDoubt(
      without(modelSchema(machine, dialect, only.type), 'description'),
      docOf(only.type) && { span: only.span, reason },
    );
  }
  const draft = newDraft(machine, dialect, scope);
  const name = knownString(func.members.get('__name__'));
  const schema = extended(objectSchema(draft, span, fields), {
    additionalProperties: dialect.isClosed ? otherArguments(draft, unwrapped(func)) : undefined,
    title: titleSuffix && name ? implied(name + titleSuffix, span) : undefined,
  });
  const rest = node.args.vararg ?? (dialect.isClosed ? undefined : node.args.kwarg);
  const doubt = rest && { span: scope.script.spanOf(rest), reason: `What \`${rest.arg}\` takes is not known.` };
  return withDefinitions(draft, inDoubt(schema, doubt));
}

function otherArguments(draft: Draft, { node, scope, span }: Func): Traced {
  const { kwarg } = node.args;
  if (!kwarg) return implied(false, span);
  const schema = kwarg.annotation
    ? draft.typeSchema(draft, draft.machine.evaluate(kwarg.annotation, scope))
    : schemaOf(span, {});
  return schema.members.size > 0 || schema.doubt ? schema : implied(true, span);
}
