import { asObject, type JsonObject } from '../../document/json';
import { JAVASCRIPT } from '../../document/notation';
import type { Span } from '../project';
import { doubtsIn, jsonOf, type Writer } from '../traced';
import { DIALECTS, type Draft, draftOf, isZod, MCP_FIELDS } from './drafts';
import type { Evaluator } from './evaluator';
import type { ForeignCall } from './machine';
import { trace } from './trace';
import { COMPUTED, isCallable, knownString, likely, opaque, optionsOf, primitive, type Value } from './values';
import { quoteNear } from './zod/write';

/** Functions that look at what they are given, keep it or send it, and do not change it. */
const HARMLESS =
  /^(log|debug|info|warn|error|trace|dir|table|json|send|write|push|set|add|has|includes|emit|bindTools|resolve|create|stream|toolRunner|countTokens)$/;
const DECLARES = /^(build|create|make|define|register|add|new)\w*Tool$|^asTool$/;
const ANONYMOUS = /^(tool|dynamicTool)$/;

/** What a call into a library means for the project's tools. */
export function recognise(machine: Evaluator, call: ForeignCall): Value {
  const { name, args, span, isMethod, receiver } = call;
  const { findings } = machine;
  const [first = primitive(undefined, span), second] = args;
  const config = likely(first).kind === 'dict' ? first : undefined;
  const declare = (draft: Draft): Value => findings.declare(draft);

  if (name === 'toJSONSchema' || name === 'zodToJsonSchema' || call.module === 'zod-to-json-schema') {
    return converted(machine, call);
  }
  if (/^(jsonSchema|zodSchema|fromJsonSchema)$/.test(name) && first.kind !== 'opaque') return first;
  if (name === 'setRequestHandler' && second && isListRequest(machine, first)) {
    findings.listen(second, span);
    return opaque(span);
  }
  // A request's handler runs once the tools are declared, and leads into all the rest of a program.
  const isCallHandler = first.kind === 'opaque' && first.origin?.path.at(-1) === 'CallToolRequestSchema';
  if (isCallHandler && second?.kind === 'closure') machine.reached.add(second.node);
  if (receiver && name === 'update') {
    findings.doubt(receiver, opaque(span, 'The tool is updated here when the code runs.'));
  }

  if (/^registerTool(Task)?$|^registerAppTool$/.test(name) && args.length >= 3) {
    const [title = first, settings = first] = name === 'registerAppTool' ? args.slice(1) : args;
    return declare({
      ...draftOf(machine, 'MCP SDK', settings, span, 'inputSchema', ['description', ...MCP_FIELDS]),
      name: title,
      dialect: DIALECTS.mcp,
    });
  }
  if (name === 'tool' && args.length >= 2 && !config && !isCallable(first) && (isMethod || args.length >= 4)) {
    return declare(positional(machine, call));
  }
  if (config && (name === 'betaZodTool' || name === 'betaTool')) {
    const draft = draftOf(machine, name, config, span, 'inputSchema');
    return declare({
      ...draft,
      dialect: DIALECTS.anthropic,
      fields: new Map([['type', primitive('custom', span)], ...draft.fields]),
    });
  }
  const fields =
    name === 'tool' && !isMethod && !config ? second : /^Dynamic(Structured)?Tool$/.test(name) ? first : undefined;
  if (fields) return declare(langChain(machine, fields, call));
  if (name === 'bindTools' && first.kind === 'list') {
    for (const item of first.items.flatMap(optionsOf).filter(isBareLangChainTool)) {
      declare(langChainDraft(machine, item, item.span));
    }
  }
  if (config && name === 'addTool' && isMethod) {
    return declare({
      ...draftOf(machine, 'FastMCP', config, span, 'parameters', ['description', ...MCP_FIELDS]),
      dialect: DIALECTS.fastMcp,
    });
  }
  if (
    config &&
    ANONYMOUS.test(name) &&
    !isMethod &&
    (call.module === 'ai' || machine.member(config, 'name', span).kind === 'nothing')
  ) {
    return findings.anonymous(config, span);
  }

  const result = opaque(span, name === '' ? COMPUTED : `This is what \`${name}\` gives when the code runs.`);
  const tools = config && machine.member(config, 'tools', span);
  if (
    config &&
    tools &&
    ['model', 'messages'].some((key) => likely(machine.member(config, key, span)).kind !== 'nothing')
  ) {
    findings.send(tools);
  }
  if (!HARMLESS.test(name)) {
    findings.passed(args, opaque(span, `The tool goes through \`${name || 'a function'}\`, which may change it.`));
  }
  const seemsToDeclare =
    DECLARES.test(name) || name === 'betaZodTool' || name === 'betaTool' || (ANONYMOUS.test(name) && !isMethod);
  if (seemsToDeclare && args.length > 0) {
    findings.suspect(args, opaque(span, `\`${name}\` seems to declare a tool, in a way that is not understood.`));
  }
  return result;
}

function isListRequest(machine: Evaluator, value: Value): boolean {
  if (value.kind === 'opaque') return value.origin?.path.at(-1) === 'ListToolsRequestSchema';
  // In a bundle, the request's schema is there to be read.
  const shape = value.kind === 'schema' ? value.args[0] : undefined;
  const method = shape?.kind === 'dict' ? machine.own(shape, 'method') : undefined;
  return knownString(method?.kind === 'schema' ? method.args[0] : value) === 'tools/list';
}

function converted(machine: Evaluator, { name, args, span }: ForeignCall): Value {
  const [schema, given] = args;
  const traced = trace(machine, given);
  if (schema?.kind !== 'schema' || (traced && doubtsIn(traced).length > 0)) {
    return opaque(span, schema?.kind === 'opaque' ? schema.reason : undefined);
  }
  const json = traced && jsonOf(traced);
  const options: JsonObject = typeof json === 'string' ? { name: json } : (asObject(json) ?? {});
  if (name === 'toJSONSchema') return machine.zod.convert(schema, { 4: options });
  const result = machine.zod.convert(schema, { 3: options });
  if (result.kind === 'dict' && !schema.version && machine.resolver.isLeftOpen('zod', span.file)) {
    result.doubt ??= opaque(
      span,
      '`zodToJsonSchema` gives an empty schema with Zod 4, and no package.json in the folder asks for Zod 3.',
    );
  }
  return result;
}

/** `tool(name, description?, shape?, annotations?, handler)`, as MCP and the Agent SDK have it. */
function positional(machine: Evaluator, { args, span, isMethod }: ForeignCall): Draft {
  const [name = opaque(span), ...rest] = isMethod ? args.slice(0, -1) : args.slice(0, 3);
  const isText = (value: Value): boolean => likely(value).kind === 'text';
  // What is not known is told by its position, if something follows it.
  const description =
    rest[0] && (!isMethod || isText(rest[0]) || (rest[0].kind === 'opaque' && rest.length > 1))
      ? rest.shift()
      : undefined;
  const isHints = (value: Value | undefined): boolean =>
    value?.kind === 'dict' &&
    value.members.size > 0 &&
    [...value.members.keys()].every((key) => /Hint$|^title$/.test(key)) &&
    !isZod(machine, value);
  const schema = isHints(rest[0]) ? undefined : rest.shift();
  const annotations = isMethod ? rest[0] : args[4] && machine.member(args[4], 'annotations', span);
  const fields = new Map(
    Object.entries({ description, annotations }).flatMap(([key, value]) => (value ? [[key, value] as const] : [])),
  );
  const doubt =
    !description && schema && optionsOf(schema).some(({ kind }) => kind === 'opaque')
      ? opaque(schema.span, 'This may be the description or the parameters.')
      : undefined;

  const write: Writer = ({ path, value }) => {
    const text = machine.textOf(span.file);
    const opening = /^[^(]*\((\s*)(["'`]).*?\2/.exec(text.slice(span.start, span.end));
    if (path.join() !== 'description' || description || typeof value !== 'string' || !opening) return undefined;
    const end = span.start + opening[0].length;
    return [
      {
        file: span.file,
        start: end,
        end,
        content: `,${opening[1] || ' '}${JAVASCRIPT.scalar(value, quoteNear(text, span.start))}`,
      },
    ];
  };
  return {
    framework: isMethod ? 'MCP SDK' : 'Agent SDK',
    span,
    name,
    fields,
    schema,
    dialect: DIALECTS.mcp,
    doubt,
    write,
  };
}

/** A model can be bound to a name and a schema, with nothing to run. */
function isBareLangChainTool(value: Value): boolean {
  return value.kind === 'dict' && !value.inherits && value.members.has('name') && value.members.has('schema');
}

function langChainDraft(machine: Evaluator, config: Value, span: Span): Draft {
  return { ...draftOf(machine, 'LangChain', config, span, 'schema', ['description']), dialect: DIALECTS.langChain };
}

function langChain(machine: Evaluator, config: Value, { span }: ForeignCall): Draft {
  const draft = langChainDraft(machine, config, span);
  const { schema, name, fields } = draft;
  if (fields.has('description')) return draft;
  const own = schema && machine.member(schema, 'description', span);
  const fallback = knownString(name) === undefined ? opaque(span) : primitive(`${knownString(name)} tool`, span);
  return { ...draft, fields: new Map([['description', own && own.kind !== 'nothing' ? own : fallback]]) };
}
