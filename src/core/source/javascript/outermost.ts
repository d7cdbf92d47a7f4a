import { grouped } from '../grouped';
import { type Traced, unknown } from '../traced';
import type { Evaluator } from './evaluator';
import { trace } from './trace';
import type { Value } from './values';

/** The objects and lists that a file's literals make, and that are no part of another. */
export function outermostData(machine: Evaluator): (file: string) => Traced[] {
  let byFile: Map<string, Value[]> | undefined;
  return (file) => {
    byFile ??= grouped(machine.findings.literals, ({ span }) => [span.file]);
    const literals = byFile.get(file) ?? [];
    const outermost = new Set<unknown>(literals);
    for (const literal of literals) for (const part of partsOf(literal)) outermost.delete(part);
    machine.renewAllowance();
    return literals
      .filter((each) => outermost.has(each))
      .map((literal) => {
        let traced: Traced | undefined;
        machine.bounded(literal.span, () => {
          traced = trace(machine, machine.findings.requests.get(literal) ?? literal);
        });
        return traced ?? unknown(literal.span, 'With its constants written out, this passes the limit on size.');
      });
  };
}

function partsOf(value: Value): Iterable<unknown> {
  if (value.kind === 'list') return value.items;
  return value.kind === 'dict' ? value.members.values() : [];
}
