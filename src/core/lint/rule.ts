import type { Builtin } from '../claude/builtins';
import type { Host } from '../claude/hosts';
import type { ModelFacts } from '../claude/models';
import type { JsonObject, Path } from '../document/json';
import type { Operation } from '../document/operations';
import type { CheckInput } from '../schema/check-input';
import type { SchemaNode } from '../schema/walk';
import type { Steps } from '../steps';
import type { Workspace } from '../workspace/workspace';

/** All that joins some tools, when no request does: they stand in one list, one file, or one folder. */
export type Together = 'list' | 'file' | 'folder';

/** Error: the API rejects this. Warning: it may, or the tool will misbehave. Hint: advice. */
export type Severity = 'error' | 'warning' | 'hint';

export interface Fix {
  /** What the button says, as a command: "Say it in the description". */
  readonly label: string;
  /** Paths start at the tool, or at the request body for a finding that has no tool. */
  readonly operations: readonly Operation[];
  /** Only fixes that keep the meaning join "Fix all" and `--fix`. */
  readonly keepsMeaning: boolean;
}

/** What a rule has to say about one place. */
export interface Remark {
  /** From the tool, or from the request body when a request rule names no tool. */
  readonly path: Path;
  readonly message: string;
  /** Overrides the rule's own, where the verdict depends on the model or on how sure the sources are. */
  readonly severity?: Severity;
  readonly fixes?: readonly Fix[];
}

export interface RequestRemark extends Remark {
  /** Index into `RequestContext.tools`. */
  readonly tool?: number;
  /** The other tool of a pair. */
  readonly relatedTool?: number;
}

/** One tool, prepared once for all rules. It is the same object until the tool changes, so rules may cache on it. */
export interface ToolContext {
  readonly tool: JsonObject;
  /** Empty when the tool has no name. */
  readonly name: string;
  readonly isCustom: boolean;
  readonly builtin?: Builtin;
  /** The object schemas of a custom tool, root first. Their paths start at the tool. */
  readonly nodes: readonly SchemaNode[];
  /** The same nodes by each keyword that they have, so that a rule visits only those that concern it. */
  readonly nodesByKeyword: ReadonlyMap<string, readonly SchemaNode[]>;
}

/** A model, and where it is reached. */
export interface ModelContext {
  /** The Claude API's id for the model that is meant. Empty when the request names none. */
  readonly id: string;
  readonly written: string;
  readonly host: Host;
  /** Absent for a model that we know nothing about. */
  readonly facts?: ModelFacts;
}

export interface RequestContext {
  /** The request body. Read tools from `tools` below. */
  readonly body: JsonObject;
  readonly tools: readonly ToolContext[];
  readonly model: ModelContext;
  readonly isBatched: boolean;
  readonly tokenCeiling?: number;
  readonly together?: Together;
}

export interface RuleInfo {
  /** Stable for good: users' settings and scripts refer to it. */
  readonly id: string;
  readonly severity: Severity;
  readonly title: string;
  readonly reason: string;
  readonly source: string;
  /** Its errors are a team's choice and not the API's, so their level can be lowered. */
  readonly isPolicy?: true;
  /** It is off until it is given a level. */
  readonly isOptIn?: true;
  /** A broader rule, which keeps quiet about a tool that this one reports. */
  readonly replaces?: string;
  /** A field that the rule reads besides the place that it reports. While part of that is unread, it says nothing. */
  readonly alsoReads?: 'description' | 'input_schema' | 'messages';
  /** Shown as help and run as tests: request bodies for a request rule, and tools for the others. */
  readonly examples: {
    readonly bad: JsonObject;
    readonly good: JsonObject;
    readonly model?: string;
    readonly host?: Host['id'];
    readonly settings?: Partial<Pick<Workspace, 'levels' | 'tokenCeiling'>>;
  };
}

export interface ToolRule extends RuleInfo {
  readonly scope: 'tool';
  check(context: ToolContext, model: ModelContext): readonly Remark[];
}

/** A rule for tools that an MCP server offers. `extras` holds their fields that Claude's shape lacks. */
export interface McpRule extends RuleInfo {
  readonly scope: 'mcp';
  check(context: ToolContext, model: ModelContext, extras: JsonObject): readonly Remark[];
}

export interface RequestRule extends RuleInfo {
  readonly scope: 'request';
  readonly costly?: undefined;
  /** The sets of tools that it holds for, besides a whole request. */
  readonly alsoFor?: readonly Together[];
  check(context: RequestContext): readonly RequestRemark[];
}

/** A request rule that reads every tool's wording or size. In the page it waits for a pause in typing. */
export interface CostlyRule extends Omit<RequestRule, 'costly' | 'check'> {
  readonly costly: true;
  check(context: RequestContext): Steps<readonly RequestRemark[]>;
}

/** A rule that runs the user's schema, which only a worker may do. */
export interface InputRule extends RuleInfo {
  readonly scope: 'input';
  check(context: ToolContext, checkInput: CheckInput): Promise<readonly Remark[]>;
}

export type Rule = ToolRule | McpRule | RequestRule | CostlyRule | InputRule;

/** A remark with its rule. */
export interface Finding extends Remark {
  readonly rule: string;
  readonly severity: Severity;
  readonly fixes: readonly Fix[];
}
