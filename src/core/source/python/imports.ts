import { type Files, joinPath } from '../project';
import { Modules } from './run/modules';

/** These files, and all of the project's that they import at their top level, however indirectly. */
export function withImported(files: Files, entries: readonly string[]): string[] {
  const modules = new Modules(files);
  const found = new Set(entries);
  for (const file of found) {
    const pathOf = (name: string, level = 0): string[] => {
      const module = modules.resolve(name, level, { file, start: 0, end: 0 });
      return module.kind === 'module' ? [module.path] : [];
    };
    const paths = modules.script(file).body.flatMap((node) => {
      if (node.nodeType === 'Import') return node.names.flatMap(({ name }) => pathOf(name));
      if (node.nodeType !== 'ImportFrom') return [];
      return pathOf(node.module ?? '', node.level ?? 0).flatMap((path) => [
        path,
        ...node.names.map(({ name }) => joinPath(path, name)),
      ]);
    });
    for (const imported of paths.flatMap((path) => modules.fileOf(path) ?? [])) found.add(imported);
  }
  return [...found];
}
