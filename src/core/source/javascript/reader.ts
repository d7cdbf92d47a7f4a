import type { Node } from '@babel/types';
import type { Declarations, Reader } from '../language';
import { type Files, treeOf } from '../project';
import type { Doubt } from '../traced';
import { Evaluator, NeedsZod } from './evaluator';
import { parseFolded } from './folded';
import { gather } from './gather';
import { outermostData } from './outermost';
import { stringsIn } from './strings';
import { parseFile } from './syntax';
import type { Zod } from './zod/build';

export const reader: Reader = {
  read: (files, entries, isThorough) =>
    follow(
      files,
      entries,
      (machine): Declarations => ({
        ...gather(machine),
        parsed: [...machine.modules.keys()],
        dataIn: outermostData(machine),
      }),
      isThorough,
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
  isThorough = false,
): Promise<T> {
  const trees = new Map<string, readonly Node[] | Doubt>();
  function parse(file: string): readonly Node[] | Doubt {
    const tree = trees.get(file) ?? treeOf(files, file, parseFolded);
    trees.set(file, tree);
    return tree;
  }

  function attempt(zod?: Zod): T {
    const machine = new Evaluator(files, parse, zod);
    // A program starts near the top of its folder, and the order decides what a circle of `require` calls sees.
    const inOrder = entries.toSorted((a, b) => a.split('/').length - b.split('/').length);
    const opened = new Set(inOrder);
    for (const file of opened) {
      machine.bounded({ file, start: 0, end: 0 }, () => machine.open(file));
      for (const specifier of isThorough ? passedOn(parse(file)) : []) {
        const next = machine.resolver.resolve(specifier, file);
        if (next !== undefined) opened.add(next);
      }
    }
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

/** An import is otherwise followed only when a name from it is used, which these never are. */
function passedOn(statements: readonly Node[] | Doubt): string[] {
  return ('reason' in statements ? [] : statements).flatMap((node) => {
    if (node.type === 'ImportDeclaration') return node.specifiers.length === 0 ? node.source.value : [];
    const isExport = node.type === 'ExportAllDeclaration' || node.type === 'ExportNamedDeclaration';
    return isExport && node.source && node.exportKind !== 'type' ? node.source.value : [];
  });
}
