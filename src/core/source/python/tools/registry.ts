import type { Declaration } from '../../language';
import type { Doubt } from '../../traced';
import type { Machine } from '../run/machine';
import type { Arguments, Dict, Func, Value } from '../run/values';
import type { Framework } from './frameworks';

/** Where what is recognised goes. */
export interface Registry {
  readonly machine: Machine;
  /** A function is called last, when later code has had its turn. */
  declare(declaration: Declaration | (() => Declaration), args: Arguments, func?: Func, server?: Value): void;
  /** A dict is made into a tool last, since later code may change it. */
  declareDict(dict: Dict, framework: string): void;
  miss(doubt: Doubt): void;
  /** For a change that cannot be traced to the tools that it reaches. */
  doubtAll(framework: Framework, doubt: Doubt): void;
  mount(server: Value, prefix: Value): void;
  /** The framework of a server that cannot be traced, if the code around it uses only one. */
  frameworkNear(file: string): Framework | undefined;
  isDeclared(func: Func): boolean;
}

/** Marks what a framework gives back as a tool object, which `add_tool` then takes as it is. */
export const IS_TOOL = '__tool__';

export function withNames(args: Arguments, names: readonly string[]): Arguments {
  const named = args.positional.flatMap((value, index) => (names[index] ? [[names[index], value] as const] : []));
  return { ...args, named: new Map([...named, ...args.named]) };
}
