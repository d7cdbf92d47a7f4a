import type { Declaration } from '../../language';
import { type Traced, tracedObject } from '../../traced';
import { dataOf } from '../data';
import { dictOf, listOf, type Machine } from '../run/machine';
import {
  type Arguments,
  argument,
  type Dict,
  doubtOf,
  type Foreign,
  type Func,
  given,
  isNone,
  lastName,
  unwrapped,
  type Value,
} from '../run/values';
import { agentSchema } from '../schema/agent-sdk';
import { modelSchema } from '../schema/classes';
import { inDoubt } from '../schema/dialect';
import { ANTHROPIC, FASTMCP, frameworkOf, LANGCHAIN, MCP_SDK, PYDANTIC_AI } from './frameworks';
import { functionTool, UNFOLLOWED_OPTION } from './function-tool';
import { bindTools, calledClassTool, langChainTool, TOOL_FIELDS } from './langchain';
import { mcpExtras } from './literal-tool';
import { IS_TOOL, type Registry, withNames } from './registry';

const AGENT_SDK = /^claude_(?:agent|code)_sdk\./;
const RECORD = /^(?:anthropic\.(?:\w+\.)*)?\w*Param$|^(?:mcp(?:_types)?\.(?:\w+\.)*)?ToolAnnotations$/;
/** The calls that take their list of tools by position too. */
const TOOLS_POSITION = new Map([
  ['FunctionToolset', 0],
  ['create_agent', 1],
  ['create_react_agent', 1],
]);
const CHANGES_TOOLSET = /^(?:prefixed|renamed|prepared|(?:Prefixed|Renamed|Prepared)Toolset|PrepareTools)$/;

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
  if (framework === PYDANTIC_AI && (CHANGES_TOOLSET.test(name) || argument(args, 'prepare_tools'))) {
    registry.doubtAll(framework, { span: args.span, reason: 'This may rename or change tools when the program runs.' });
  }
  if (framework === PYDANTIC_AI && name === 'from_schema' && !callee.args) return schemaTool(registry, args);
  if (AGENT_SDK.test(callee.name) && /^(?:tool|SdkMcpTool)$/.test(name)) return agentTool(registry, callee, args);
  if (/^(?:tool|tool_plain|beta_(?:async_)?tool|Beta(?:Async)?FunctionTool|function_tool)$/.test(name)) {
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
  if (name === 'bind_tools' && !callee.args) return bindTools(registry, args);
  const tools = argument(args, 'tools', TOOLS_POSITION.get(name) ?? -1);
  // A `ToolNode` only runs tools. What is sent is up to `bind_tools`.
  if (framework && tools?.kind === 'list' && !callee.args && name !== 'ToolNode') {
    for (const func of tools.items) {
      if (func.kind === 'function' && !registry.isDeclared(func)) {
        register(registry, callee, func, given(args.span), args);
      }
    }
  }
  return undefined;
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
  if (target.kind === 'class' && frameworkOf(callee.name) === LANGCHAIN) return calledClassTool(registry, target, call);
  if (target.kind !== 'function') {
    registry.miss({
      span,
      reason: `A tool is registered here, and its function could not be found. ${doubtOf(target).reason}`,
    });
    return target;
  }
  const isUntraced = /^(?:\?|\w+\.\w+$|FastMCP\.)/.test(callee.name) && callee.owner !== undefined;
  const known = /(?:beta_(?:async_)?tool|Beta(?:Async)?FunctionTool)$/.test(callee.name)
    ? ANTHROPIC
    : frameworkOf(callee.name);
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
  const isObject = makesTool || !callee.owner || framework === FASTMCP || framework === LANGCHAIN;
  const made = isObject ? { ...target, members: new Map([...target.members, [IS_TOOL, target]]) } : target;
  registry.declare(() => withLaterChanges(declaration, target, made), options, target, callee.owner);
  return made;
}

/** Code may assign to the object that a framework made of a function. */
function withLaterChanges(tool: Declaration, func: Func, made: Func): Declaration {
  const key = TOOL_FIELDS.find((each) => made.members.get(each) !== func.members.get(each));
  const change = key && made.members.get(key);
  if (!change) return tool;
  const doubt = { span: change.span, reason: `The tool's \`${key}\` is replaced with this after it is declared.` };
  return { ...tool, definition: inDoubt(tool.definition, doubt) };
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

/** Pydantic AI's `Tool.from_schema`, which sends what it is given. */
function schemaTool(registry: Registry, args: Arguments): undefined {
  const options = withNames(args, ['function', 'name', 'description', 'json_schema']);
  const data = (key: string): Traced | undefined => {
    const value = argument(options, key);
    return value && dataOf(registry.machine, value);
  };
  const definition = tracedObject(args.span, [
    ['name', data('name')],
    ['description', data('description')],
    ['input_schema', data('json_schema')],
    ['strict', data('strict')],
  ]);
  const prepare = options.named.get('prepare');
  const doubt = args.doubt ?? (prepare && { span: prepare.span, reason: UNFOLLOWED_OPTION });
  registry.declare({ framework: PYDANTIC_AI.name, span: args.span, definition: { ...definition, doubt } }, args);
  return undefined;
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
