import type { Node } from '@babel/types';
import type { Declarations, Reader } from '../language';
import { type Files, treeOf } from '../project';
import type { Doubt } from '../traced';
import { Evaluator, NeedsZod } from './evaluator';
import { gather } from './gather';
import { outermostData } from './outermost';
import { stringsIn } from './strings';
import { parseFile } from './syntax';
import type { Zod } from './zod/build';

export const reader: Reader = {
  read: (files, entries) =>
    follow(
      files,
      entries,
      (machine): Declarations => ({
        ...gather(machine),
        parsed: [...machine.modules.keys()],
        dataIn: outermostData(machine),
      }),
    ),
  strings(files, file) {
    const text = files.read(file) ?? '';
    const statements = parseFile(file, text);
    return 'reason' in statements ? [] : stringsIn(statements, { file, text });
  },
};

/** Follows the entries' code to its end, and hands over what was found. */
export async function follow<T>(
  files: Files,
  entries: readonly string[],
  finish: (machine: Evaluator) => T,
): Promise<T> {
  const trees = new Map<string, readonly Node[] | Doubt>();
  function parse(file: string): readonly Node[] | Doubt {
    const tree = trees.get(file) ?? treeOf(files, file, parseFile);
    trees.set(file, tree);
    return tree;
  }

  function attempt(zod?: Zod): T {
    const machine = new Evaluator(files, parse, zod);
    // A program starts near the top of its folder, and the order decides what a circle of `require` calls sees.
    const inOrder = entries.toSorted((a, b) => a.split('/').length - b.split('/').length);
    for (const entry of inOrder) machine.bounded({ file: entry, start: 0, end: 0 }, () => machine.open(entry));
    machine.findings.askHandlers();
    machine.readUnreached();
    machine.findings.askHandlers();
    machine.renewAllowance();
    return finish(machine);
  }

  try {
    if (!entries.some((entry) => /["']zod["'/]/.test(files.read(entry) ?? ''))) return attempt();
  } catch (error) {
    if (!(error instanceof NeedsZod)) throw error;
  }
  return attempt(await import('./zod/libraries'));
}
