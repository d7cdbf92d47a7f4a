import { type Files, folderOf, joinPath, type Span, treeOf } from '../../project';
import { parseNotebook } from '../notebook';
import { parseScript, plainCode, type Script } from '../script';
import type { Foreign, Module, Scope } from './values';

/** Libraries that a project's own file or folder is often named after. */
const LIBRARIES = /^(?:mcp|fastmcp|anthropic|pydantic|typing|types|enum|inspect|langchain|logging|json)$/;

/** The project's Python files: where an import leads, and each file's syntax and names, once. */
export class Modules {
  readonly scripts = new Map<string, Script>();
  readonly scopes = new Map<string, Scope>();
  private readonly pathsByName = new Map<string, Set<string>>();

  constructor(readonly files: Files) {
    for (const file of files.paths) {
      if (!file.endsWith('.py')) continue;
      for (let path = file.slice(0, -3); path !== ''; path = folderOf(path)) {
        const name = path.slice(path.lastIndexOf('/') + 1);
        this.pathsByName.set(name, (this.pathsByName.get(name) ?? new Set<string>()).add(path));
      }
    }
  }

  script(file: string): Script {
    const script = this.scripts.get(file) ?? parseFile(this.files, file);
    this.scripts.set(file, script);
    return script;
  }

  fileOf(path: string): string | undefined {
    return [joinPath(path, '__init__.py'), `${path}.py`].find((file) => this.files.has(file));
  }

  has(path: string): boolean {
    return this.pathsByName.get(path.slice(path.lastIndexOf('/') + 1))?.has(path) ?? false;
  }

  /** `level` is the number of dots before a relative import. */
  resolve(name: string, level: number, span: Span): Module | Foreign {
    const relative = name.replaceAll('.', '/');
    const path =
      level > 0
        ? joinPath(folderOf(span.file), '../'.repeat(level - 1) + relative)
        : this.absolute(relative, span.file);
    if (path !== undefined && (path === '' || this.has(path))) return { kind: 'module', span, path };
    return { kind: 'foreign', span, name: level > 0 ? `?.${name}` : name };
  }

  private absolute(relative: string, importer: string): string | undefined {
    const [top = '', ...rest] = relative.split('/');
    const isLibrary = LIBRARIES.test(top);
    const candidates = [...(this.pathsByName.get(top) ?? [])].filter((path) => {
      const root = folderOf(path);
      const isRoot = !this.files.has(joinPath(root, '__init__.py'));
      const isBeside = root === '' || importer.startsWith(`${root}/`);
      if (isLibrary) return isRoot && isBeside && this.fileOf(path) !== undefined && `${path}.py` !== importer;
      return `${path}.py` !== importer && (isBeside || (isRoot && !this.files.has(`${path}.py`)));
    });
    const found = candidates
      .map((path) => [path, ...rest].join('/'))
      .filter((path) => this.has(path))
      .toSorted((one, other) => sharedLength(other, importer) - sharedLength(one, importer));
    // The folder that was opened may be the package itself, whose name is then not in any path.
    const inside = rest.join('/');
    return found[0] ?? (!isLibrary && this.files.has('__init__.py') && this.has(inside) ? inside : undefined);
  }
}

export function parseFile(files: Files, file: string): Script {
  return treeOf(files, file, file.endsWith('.ipynb') ? parseNotebook : (_, text) => parseScript(plainCode(file, text)));
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
