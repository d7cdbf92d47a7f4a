import type { ASTNode, ASTNodeUnion, ExprNode } from 'py-ast';
import { stringIn } from '../literal';
import type { FunctionNode } from '../run/values';
import { childrenOf, type Script, type Site } from '../script';

/** Calls and decorators that declare a tool in some framework. */
export const DECLARING =
  /^(?:tool|tool_plain|add_tool|beta_tool|beta_async_tool|function_tool|create_retriever_tool|as_tool|from_openapi|from_fastapi|Tool|(?:Beta)?ToolParam)$/;
const RELATED =
  /^(?:from_function|from_schema|Beta(?:Async)?FunctionTool|prefixed|renamed|prepared|add_function|mount|import_server|bind_tools|create_(?:react_)?agent|Agent|FunctionToolset|ToolDefinition|SdkMcpTool)$/;
const SCHEMA_KEY = /^(?:input_schema|inputSchema|parameters)$/;
const DEFINITION_KEY = /^(?:description|input_schema|inputSchema|properties|required|enum|__doc__)$/;

/** What a look at the syntax alone tells about where tools may be declared. */
export class Survey {
  /** Each place that looks like a declaration, with the decorated function if it is a decorator. */
  readonly sites: (Site<ExprNode> & { readonly target?: ASTNode })[] = [];
  private readonly leading = new Set<ASTNode>();
  private readonly callers = new Map<string, ASTNode[]>();
  private readonly leadingNames = new Set<string>();
  private readonly decorating = new Set<ASTNode>();

  constructor(scripts: readonly Script[]) {
    for (const script of scripts) this.look(script);
    // Whatever calls a function that leads to a declaration leads to one too.
    for (const name of this.leadingNames) for (const caller of this.callers.get(name) ?? []) this.lead(caller);
  }

  /** Whether following a function may come to a declaration. */
  matters(node: FunctionNode): boolean {
    return this.leading.has(node);
  }

  /** Whether a statement defines a decorated function, at any depth. */
  decorates(node: ASTNode): boolean {
    return this.decorating.has(node);
  }

  private lead(node: ASTNode | undefined): void {
    if (!node) return;
    this.leading.add(node);
    if ('name' in node && node.name !== '__init__') this.leadingNames.add(String(node.name));
  }

  private look(script: Script): void {
    const path: ASTNode[] = [];
    const functions: ASTNode[] = [];
    const leadAll = (): void => {
      for (const each of functions) this.lead(each);
    };
    const outerNames = new Set(script.text.match(/^\w+(?= *[:=])|\b[A-Z][A-Z_]+\b/gm));
    const isOuter = (target: ExprNode): boolean => {
      if (target.nodeType === 'Subscript') return isOuter(target.value);
      return target.nodeType !== 'Name' || outerNames.has(target.id) || /tool|schema/i.test(target.id);
    };
    const visit = (node: ASTNodeUnion): void => {
      if (node.nodeType === 'Call') {
        const name = calledName(node.func);
        const callers = this.callers.get(name) ?? [];
        this.callers.set(name, callers);
        callers.push(...functions);
        if (DECLARING.test(name) || RELATED.test(name) || node.keywords.some(({ arg }) => arg === 'input_schema')) {
          leadAll();
        }
        if (DECLARING.test(name) && node.func.nodeType !== 'Call') this.sites.push({ script, node });
      } else if (node.nodeType === 'Dict') {
        const keys = node.keys.map(stringIn);
        const isDated = node.values.some((value) => /_20\d{6}$/.test(stringIn(value) ?? ''));
        if (keys.includes('name') && (isDated || keys.some((key) => SCHEMA_KEY.test(key ?? '')))) leadAll();
        if (keys.includes('name') && keys.some((key) => /^input_?schema$/i.test(key ?? ''))) {
          this.sites.push({ script, node });
        }
      } else if (node.nodeType === 'Assign' && node.targets.some((each) => changesDefinition(each) && isOuter(each))) {
        // Its callers are not followed for this: most such code changes some other dict.
        for (const each of functions) this.leading.add(each);
      }

      const isFunction = node.nodeType === 'FunctionDef' || node.nodeType === 'AsyncFunctionDef';
      if (isFunction && node.decorator_list.some((each) => calledName(each) !== 'wraps')) {
        leadAll();
        for (const each of [...path, node]) this.decorating.add(each);
        for (const each of node.decorator_list) {
          if (/(?:^|_)tool(?:_plain)?$/.test(calledName(each)) && calledName(each) !== 'call_tool') {
            this.sites.push({ script, node: each, target: node });
          }
        }
      }
      // A chain of operators is as deep as it is long, and declares nothing that far down.
      if (path.length > 400) return;
      path.push(node);
      if (isFunction) functions.push(node);
      for (const child of childrenOf(node)) visit(child);
      if (isFunction) functions.pop();
      path.pop();
    };
    for (const node of script.body) visit(node);
  }
}

function changesDefinition(target: ExprNode): boolean {
  if (target.nodeType === 'Attribute') return target.attr === '__doc__';
  if (target.nodeType !== 'Subscript') return false;
  return DEFINITION_KEY.test(stringIn(target.slice) ?? '') || changesDefinition(target.value);
}

/** The last name in `a.b.c(…)`. */
export function calledName(node: ExprNode): string {
  if (node.nodeType === 'Call') return calledName(node.func);
  return node.nodeType === 'Attribute' ? node.attr : node.nodeType === 'Name' ? node.id : '';
}
