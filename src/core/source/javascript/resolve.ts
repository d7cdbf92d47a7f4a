import { parse } from 'jsonc-parser';
import { asArray, asObject, asString, entriesOf, type Json, valueAt } from '../../document/json';
import { type Files, folderOf, joinPath } from '../project';

const ENDINGS = ['.ts', '.tsx', '.js', '.mjs', '.cjs', '.mts', '.cts', '.jsx', '.json'];
/** These are known by name, even in a repository that holds their source. */
const FRAMEWORK = /^(@anthropic-ai\/sdk|@modelcontextprotocol\/(sdk|server)|@langchain\/core|ai|zod)(\/|$)/;
const MOST_EXTENDS = 8;

/** Finds the project's file for an import, as Node, TypeScript and bundlers do. Dependencies are never followed. */
export class Resolver {
  private readonly configs = new Map<string, Json | undefined>();
  private packages?: Map<string | undefined, string>;

  constructor(private readonly files: Files) {}

  resolve(specifier: string, from: string): string | undefined {
    if (FRAMEWORK.test(specifier)) return undefined;
    const paths = specifier.startsWith('.') ? [joinPath(folderOf(from), specifier)] : this.aliases(specifier, from);
    for (const path of paths) {
      const stem = path.replace(/\.[cm]?jsx?$/, '');
      const candidates = [
        path,
        ...ENDINGS.map((ending) => stem + ending),
        ...ENDINGS.map((ending) => joinPath(path, `index${ending}`)),
      ];
      const found = candidates.find((each) => this.files.has(each) && ENDINGS.some((ending) => each.endsWith(ending)));
      if (found) return found;
    }
    return undefined;
  }

  /** The nearest file of this name, in a file's folder or above it. */
  nearest(name: string, from: string): string | undefined {
    const folder = folderOf(from);
    if (this.files.has(joinPath(folder, name))) return joinPath(folder, name);
    return folder === '' ? undefined : this.nearest(name, folder);
  }

  /** The lowest major and minor version of a dependency, if the nearest manifest that names it allows only one major. */
  earliestOf(dependency: string, from: string): readonly [number, number] | undefined {
    const path = this.nearest('package.json', from);
    if (path === undefined) return undefined;
    const [range] = ['dependencies', 'devDependencies', 'peerDependencies'].flatMap(
      (key) => asString(valueAt(this.json(path), [key, dependency])) ?? [],
    );
    if (range === undefined) return folderOf(path) === '' ? undefined : this.earliestOf(dependency, folderOf(path));
    const [, major, minor = 0] = /^[\^~=]?([1-9]\d*)(?:\.(\d+))?[^|]*$/.exec(range) ?? [];
    return major === undefined ? undefined : [Number(major), Number(minor)];
  }

  /** Whether any version may be installed: a manifest does not choose one, or built files have come without theirs. */
  isLeftOpen(dependency: string, from: string): boolean {
    const isBuilt = /\.[cm]?js$/.test(from) && this.files.paths.length > 1;
    return (
      this.earliestOf(dependency, from) === undefined && (isBuilt || this.nearest('package.json', from) !== undefined)
    );
  }

  private aliases(specifier: string, from: string): string[] {
    const found: string[] = [];
    function match(patterns: Json | undefined, base: string): void {
      for (const [pattern, targets] of entriesOf(patterns)) {
        const [before = '', after] = pattern.split('*');
        if (after === undefined ? specifier !== before : !(specifier.startsWith(before) && specifier.endsWith(after))) {
          continue;
        }
        const middle = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
        for (const target of [targets, ...asArray(targets)]) {
          if (typeof target === 'string') {
            found.push(
              joinPath(
                base,
                target.replace('*', () => middle),
              ),
            );
          }
        }
      }
    }

    let path = this.nearest('tsconfig.json', from) ?? this.nearest('jsconfig.json', from);
    for (let depth = 0; path !== undefined && depth < MOST_EXTENDS; depth++) {
      const { baseUrl, paths } = asObject(valueAt(this.json(path), ['compilerOptions'])) ?? {};
      const base = joinPath(folderOf(path), asString(baseUrl) ?? '');
      match(paths, base);
      if (baseUrl !== undefined) found.push(joinPath(base, specifier));
      const parent = asString(valueAt(this.json(path), ['extends']));
      path = parent?.startsWith('.') ? joinPath(folderOf(path), parent.replace(/(\.json)?$/, '.json')) : undefined;
    }
    const manifest = this.nearest('package.json', from);
    if (manifest !== undefined) match(valueAt(this.json(manifest), ['imports']), folderOf(manifest));

    // Another package of the same repository.
    this.packages ??= new Map(
      this.files.paths
        .filter((each) => /(^|\/)package\.json$/.test(each) && !each.includes('node_modules/'))
        .map((each) => [asString(valueAt(this.json(each), ['name'])), folderOf(each)]),
    );
    const [, name, rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const home = name === undefined ? undefined : this.packages.get(name);
    return home === undefined ? found : [...found, joinPath(home, `src${rest}`), joinPath(home, rest)];
  }

  private json(path: string): Json | undefined {
    if (!this.configs.has(path)) this.configs.set(path, parse(this.files.read(path) ?? ''));
    return this.configs.get(path);
  }
}
