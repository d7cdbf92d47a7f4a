import type { Declaration } from '../../language';
import { type Doubt, implied, type Traced, tracedObject } from '../../traced';
import { dataOf } from '../data';
import { dictOf, listOf, type Machine } from '../run/machine';
import {
  type Arguments,
  argument,
  type Class,
  classMember,
  type Dict,
  doubtOf,
  type Foreign,
  type Func,
  given,
  isNone,
  lastName,
  opaque,
  unwrapped,
  type Value,
} from '../run/values';
import { agentSchema } from '../schema/agent-sdk';
import { modelSchema } from '../schema/classes';
import { extended, schemaOf } from '../schema/dialect';
import { ANTHROPIC, FASTMCP, type Framework, frameworkOf, LANGCHAIN, MCP_SDK, PYDANTIC_AI } from './frameworks';
import { functionTool, givenSchema } from './function-tool';
import { mcpExtras } from './literal-tool';

/** Where what is recognised goes. */
export interface Registry {
  readonly machine: Machine;
  declare(declaration: Declaration, args: Arguments, func?: Func, server?: Value): void;
  /** A dict is made into a tool last, since later code may change it. */
  declareDict(dict: Dict, framework: string): void;
  miss(doubt: Doubt): void;
  mount(server: Value, prefix: Value): void;
  /** The framework of a server that cannot be traced, if the code around it uses only one. */
  frameworkNear(file: string): Framework | undefined;
  isDeclared(func: Func): boolean;
}

const AGENT_SDK = /^claude_(?:agent|code)_sdk\./;
const RECORD = /^(?:anthropic\.(?:\w+\.)*)?\w*Param$|^(?:mcp(?:_types)?\.(?:\w+\.)*)?ToolAnnotations$/;

/** Answers a call into a framework that declares a tool, or makes a part of one. */
export function recognise(registry: Registry, callee: Foreign, args: Arguments): Value | undefined {
  const { machine } = registry;
  const name = lastName(callee);
  const [first] = args.positional;
  const framework = frameworkOf(callee.name);

  if (/^(?:model_json_schema|schema)$/.test(name) && callee.owner?.kind === 'class' && !callee.args) {
    return asValue(machine, modelSchema(machine, { titlesFields: true }, callee.owner));
  }
  if (/^(?:mount|import_server)$/.test(name) && framework?.isMcp) {
    const [server, prefix] = first?.kind === 'text' ? args.positional.toReversed() : args.positional;
    const namespace = argument(args, 'namespace') ?? argument(args, 'prefix') ?? prefix;
    const mounted = server ?? argument(args, 'server');
    if (mounted && namespace && !isNone(namespace)) registry.mount(mounted, namespace);
    return undefined;
  }
  if (AGENT_SDK.test(callee.name) && /^(?:tool|SdkMcpTool)$/.test(name)) return agentTool(registry, callee, args);
  if (/^(?:tool|tool_plain|beta_tool|beta_async_tool|function_tool)$/.test(name)) {
    return decorator(registry, callee, args);
  }

  const isFunctionFirst = first?.kind === 'function' || (framework === PYDANTIC_AI && name === 'Tool');
  if (name === 'Tool' && framework === LANGCHAIN) return langChainTool(registry, args);
  if (
    !callee.args &&
    (RECORD.test(callee.name) || /^(?:Tool|ToolDefinition|ToolAnnotations)$/.test(name)) &&
    !isFunctionFirst
  ) {
    const dict: Dict = { ...dictOf(machine, args.span, args.named, args.doubt), written: args.site };
    const isClaude =
      /^(?:Beta)?ToolParam$/.test(name) || (name.endsWith('Param') && name.includes('Tool') && /\d{8}/.test(name));
    const isMcp = framework?.isMcp || callee.name.startsWith('mcp_types') || dict.members.has('inputSchema');
    if (isClaude || name === 'ToolDefinition' || name === 'Tool') {
      registry.declareDict(dict, isClaude ? ANTHROPIC.name : isMcp ? MCP_SDK.name : (framework?.name ?? 'literal'));
    }
    return dict;
  }
  if (/^(?:add_tool|add_function|from_function|Tool|StructuredTool)$/.test(name) && !callee.args) {
    if (name === 'from_function' && !callee.name.endsWith('Tool.from_function')) return undefined;
    if (framework === LANGCHAIN && /\.Tool\.from/.test(callee.name)) return langChainTool(registry, args);
    const target =
      first ?? ['fn', 'func', 'function', 'coroutine', 'tool'].map((key) => argument(args, key)).find(Boolean);
    if (!target || target.kind === 'dict' || (target.kind === 'function' && target.members.has(IS_TOOL))) return target;
    const names = framework === LANGCHAIN ? ['', '', 'name', 'description'] : ['', 'name', 'title', 'description'];
    return register(registry, callee, target, withNames(args, framework === PYDANTIC_AI ? [] : names), args, true);
  }
  const tools = argument(args, 'tools', name === 'FunctionToolset' ? 0 : name === 'bind_tools' ? 0 : -1);
  if (framework && tools?.kind === 'list' && !callee.args) {
    for (const func of tools.items) {
      if (func.kind === 'function' && !registry.isDeclared(func)) {
        register(registry, callee, func, given(args.span), args);
      }
    }
  }
  return undefined;
}

/** Marks what a framework gives back as a tool object, which `add_tool` then takes as it is. */
const IS_TOOL = '__tool__';

function withNames(args: Arguments, names: readonly string[]): Arguments {
  const named = args.positional.flatMap((value, index) => (names[index] ? [[names[index], value] as const] : []));
  return { ...args, named: new Map([...named, ...args.named]) };
}

/** `@x.tool`, `@x.tool(…)`, `x.tool(fn, …)` and `x.tool(…)(fn)`. */
function decorator(registry: Registry, callee: Foreign, args: Arguments): Value | undefined {
  const [first, second] = args.positional;
  if (callee.args) {
    return first && register(registry, callee, first, withNames(callee.args, ['name', 'title', 'description']), args);
  }
  if (first?.kind === 'text' && second?.kind === 'function') {
    return register(registry, callee, second, withNames(args, ['name']), args);
  }
  const isTarget = first && first.kind !== 'text' && first.kind !== 'scalar' && first.kind !== 'instance';
  // An unknown first argument may be a name, which shows when the result is called.
  if (!isTarget || first.kind === 'unknown' || first.kind === 'foreign') return undefined;
  return register(
    registry,
    callee,
    first,
    args,
    args,
    !callee.owner || callee.owner.kind !== 'foreign' || !callee.owner.args,
  );
}

function register(
  registry: Registry,
  callee: Foreign,
  target: Value,
  options: Arguments,
  call: Arguments,
  makesTool = false,
): Value {
  const { machine } = registry;
  const { span } = call;
  if (target.kind !== 'function') {
    registry.miss({
      span,
      reason: `A tool is registered here, and its function could not be found. ${doubtOf(target).reason}`,
    });
    return target;
  }
  const isUntraced = /^(?:\?|\w+\.\w+$|FastMCP\.)/.test(callee.name) && callee.owner !== undefined;
  const known = /beta_(?:async_)?tool$/.test(callee.name) ? ANTHROPIC : frameworkOf(callee.name);
  const framework = known ?? (isUntraced ? registry.frameworkNear(span.file) : undefined);
  const reason = 'The library that makes this tool is not one that is known, so it may read the function differently.';
  const guess =
    callee.owner?.kind === 'foreign' && callee.name.split('.').length === 2 && /^(?:mcp|server|app)\./.test(callee.name)
      ? MCP_SDK
      : FASTMCP;
  const declaration = functionTool(machine, {
    framework: framework ?? { ...guess, name: 'unknown framework' },
    func: target,
    options,
    doubt: framework ? undefined : { span, reason },
  });
  registry.declare(declaration, options, target, callee.owner);
  const isObject = makesTool || !callee.owner || framework === FASTMCP;
  return isObject ? { ...target, members: new Map([...target.members, [IS_TOOL, target]]) } : target;
}

function agentTool(registry: Registry, callee: Foreign, args: Arguments): Value | undefined {
  const { machine } = registry;
  const options = callee.args ?? args;
  const func = callee.args ? args.positional[0] : argument(args, 'handler', 3);
  if (!func || (!callee.args && lastName(callee) === 'tool')) return undefined;
  const { named } = withNames(options, ['name', 'description', 'input_schema']);
  const [name, description, input] = [named.get('name'), named.get('description'), named.get('input_schema')];
  const scope = func.kind === 'function' ? func.scope : machine.modules.scopes.get(args.span.file);
  const { span } = func.kind === 'function' ? unwrapped(func) : options;
  const definition = tracedObject(span, [
    ['name', name && dataOf(machine, name)],
    ['description', description && dataOf(machine, description)],
    ['input_schema', input && scope && agentSchema(machine, input, scope)],
  ]);
  const declaration = {
    framework: 'Agent SDK',
    span,
    definition: { ...definition, doubt: options.doubt },
    extras: mcpExtras(machine, span, named),
  };
  registry.declare(declaration, options, func.kind === 'function' ? func : undefined);
  return func;
}

/** LangChain's plain `Tool`, which takes one string unless it is given a schema. */
function langChainTool(registry: Registry, args: Arguments): undefined {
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

/** A subclass of LangChain's `BaseTool`. */
export function classTool(machine: Machine, of: Class): Declaration | undefined {
  if (!classMember(of, 'name')) return undefined;
  const run = classMember(of, '_run') ?? classMember(of, '_arun');
  const signature =
    run?.kind === 'function'
      ? functionTool(machine, { framework: LANGCHAIN, func: run, options: given(of.span) })
      : undefined;
  const fallback = signature?.definition.members.get('input_schema') ?? { ...opaque(of), standIn: { type: 'object' } };
  return describedTool(machine, of, (key) => classMember(of, key), fallback);
}

function describedTool(
  machine: Machine,
  { span, doubt }: Arguments | Class,
  field: (key: string) => Value | undefined,
  fallback: Traced,
): Declaration {
  const [name, description, schema] = ['name', 'description', 'args_schema'].map(field);
  const definition = extended(tracedObject(span, []), {
    name: name && dataOf(machine, name),
    description: description ? dataOf(machine, description) : implied('', span),
    input_schema: schema && !isNone(schema) ? givenSchema(machine, LANGCHAIN, schema) : fallback,
  });
  return { framework: LANGCHAIN.name, span, definition: { ...definition, doubt } };
}

/** A schema as a dict that the program may go on to change. */
function asValue(machine: Machine, traced: Traced): Value {
  const { span } = traced;
  if (traced.kind === 'list') {
    return listOf(
      machine,
      span,
      traced.items.map((item) => asValue(machine, item)),
      traced.doubt,
    );
  }
  if (traced.kind !== 'object') return traced;
  const members = [...traced.members].map(([key, member]): [string, Value] => [key, asValue(machine, member)]);
  return { ...dictOf(machine, span, members, traced.doubt), write: traced.write };
}
