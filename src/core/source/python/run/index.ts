import { call } from './calls';
import { evaluate } from './expressions';
import { type Machine, RESERVE, type Watcher } from './machine';
import type { Modules } from './modules';
import { execute } from './statements';

export function newMachine(modules: Modules, watcher: Watcher): Machine {
  const machine: Machine = {
    modules,
    watcher,
    evaluate: (node, scope) => evaluate(machine, node, scope),
    execute: (body, scope) => execute(machine, body, scope),
    call: (callee, args) => call(machine, callee, args),
    stack: [],
    fuel: 0,
    reserve: RESERVE,
    clock: 0,
    undecidedSince: 0,
  };
  return machine;
}
