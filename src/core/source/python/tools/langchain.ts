import type { Declaration } from '../../language';
import { implied, type Traced, tracedObject } from '../../traced';
import { dataOf } from '../data';
import type { Machine } from '../run/machine';
import {
  type Arguments,
  argument,
  type Class,
  classMember,
  given,
  inherits,
  isNone,
  opaque,
  type Value,
} from '../run/values';
import { fieldArguments } from '../schema/annotations';
import { modelSchema } from '../schema/classes';
import { extended, inDoubt, schemaOf, without } from '../schema/dialect';
import { LANGCHAIN } from './frameworks';
import { functionTool, givenSchema } from './function-tool';
import { type Registry, withNames } from './registry';

export const TOOL_FIELDS = ['name', 'description', 'args_schema'];
const SETS_FIELD = new RegExp(`\\b(?:${TOOL_FIELDS.join('|')})["'\\]]*\\s*=(?!=)`);

export const isBaseTool = (of: Class): boolean => inherits(of, /^langchain\w*\..*BaseTool$/);

/** Only LangChain has this method, so the model need not be traced. It makes tools of plain functions and classes. */
export function bindTools(registry: Registry, args: Arguments): undefined {
  const { machine } = registry;
  const tools = argument(args, 'tools', 0);
  // Unlike `@tool`, it always parses the docstring.
  const options = { ...given(args.span), named: new Map([['parse_docstring', implied(true, args.span) as Value]]) };
  for (const item of tools?.kind === 'list' ? tools.items : []) {
    if (item.kind === 'class' && !isBaseTool(item)) registry.declare(modelTool(machine, item), options);
    if (item.kind === 'function' && !registry.isDeclared(item)) {
      registry.declare(functionTool(machine, { framework: LANGCHAIN, func: item, options }), options, item);
    }
  }
  return undefined;
}

export function calledClassTool(registry: Registry, of: Class, call: Arguments): Value {
  const tool = modelTool(registry.machine, of);
  const reason = '`tool` reads this class as a function, and drops what its `Field`s say. `bind_tools` keeps that.';
  registry.declare({ ...tool, definition: inDoubt(tool.definition, { span: call.span, reason }) }, call);
  return opaque(of);
}

function modelTool(machine: Machine, of: Class): Declaration {
  const { span } = of;
  const schema = modelSchema(machine, LANGCHAIN.dialect, of);
  const reason = 'LangChain reads this kind of class in a way of its own, which is not followed.';
  const definition = tracedObject(span, [
    ['name', schema.members.get('title') ?? implied(of.name, span)],
    ['description', schema.members.get('description') ?? implied('', span)],
    [
      'input_schema',
      inDoubt(without(schema, 'description', 'title'), inherits(of, /BaseModel$/) ? undefined : { span, reason }),
    ],
  ]);
  return { framework: LANGCHAIN.name, span, definition };
}

/** LangChain's plain `Tool`, which takes one string unless it is given a schema. */
export function langChainTool(registry: Registry, args: Arguments): undefined {
  const isFunctionFirst = args.positional[0]?.kind === 'function';
  const { named } = withNames(
    args,
    isFunctionFirst ? ['func', 'name', 'description'] : ['name', 'func', 'description'],
  );
  const fallback = schemaOf(args.span, {
    type: 'object',
    properties: { __arg1: { title: '__arg1', type: 'string' } },
    required: ['__arg1'],
  });
  registry.declare(
    describedTool(registry.machine, args, (key) => named.get(key), fallback),
    args,
  );
  return undefined;
}

/** A subclass of LangChain's `BaseTool`, or an instance of it that is given other fields. */
export function classTool(machine: Machine, of: Class, args?: Arguments): Declaration | undefined {
  function field(key: string): Value | undefined {
    const value = args?.named.get(key) ?? classMember(of, key);
    const options = fieldArguments(value);
    return options ? (argument(options, 'default', 0) ?? value) : value;
  }
  const initialiser = classMember(of, '__init__');
  const isSetLater =
    initialiser?.kind === 'function' && SETS_FIELD.test(initialiser.scope.script.sourceOf(initialiser.node));
  if (!field('name') && !isSetLater) return undefined;
  const doubt = isSetLater
    ? { span: initialiser.span, reason: '`__init__` may set the fields of this tool.' }
    : of.doubt;
  const run = classMember(of, '_run') ?? classMember(of, '_arun');
  const signature =
    run?.kind === 'function'
      ? functionTool(machine, { framework: LANGCHAIN, func: run, options: given(of.span) })
      : undefined;
  const fallback = signature?.definition.members.get('input_schema') ?? { ...opaque(of), standIn: { type: 'object' } };
  return describedTool(machine, { span: (args ?? of).span, doubt }, field, fallback);
}

function describedTool(
  machine: Machine,
  { span, doubt }: Pick<Arguments, 'span' | 'doubt'>,
  field: (key: string) => Value | undefined,
  fallback: Traced,
): Declaration {
  const [name, description, schema] = TOOL_FIELDS.map(field);
  const definition = extended(tracedObject(span, []), {
    name: name && dataOf(machine, name),
    description: description ? dataOf(machine, description) : implied('', span),
    input_schema: schema && !isNone(schema) ? givenSchema(machine, LANGCHAIN, schema) : fallback,
  });
  return { framework: LANGCHAIN.name, span, definition: { ...definition, doubt } };
}
