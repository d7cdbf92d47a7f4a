import { type Position, positionsInFile } from '../document/locate';
import type { Splice } from '../document/splice';

/** A folder, or a pasted text. Paths are relative to it and use `/`. Nothing in it is ever run. */
export interface Project {
  /** Every file that may be read, whether or not it is searched for tools. */
  readonly paths: readonly string[];
  /** The text as saved, with its BOM and line ends. Undefined if it cannot be read. */
  read(path: string): string | undefined;
  /** Given by whoever reads the project again and again. */
  readonly trees?: Trees;
}

/** Each file's latest syntax tree, with the text that it was parsed from. */
export type Trees = Map<string, { readonly text: string; readonly tree: unknown }>;

/** A stretch of one file, in UTF-16 offsets. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** A span as people see it. Lines and columns count from one. */
export interface Place extends Span, Position {
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FileEdit extends Splice {
  readonly file: string;
}

/** A project during one reading. Each file is read once, so that every span refers to the same text. */
export interface Files extends Project {
  has(path: string): boolean;
  placeOf(span: Span): Place;
}

export function projectOf(texts: Readonly<Record<string, string>>): Project {
  const files = new Map(Object.entries(texts));
  return { paths: [...files.keys()], read: (path) => files.get(path) };
}

export function openFiles(project: Project): Files {
  const known = new Set(project.paths);
  const texts = new Map<string, string | undefined>();
  const lines = new Map<string, (offset: number) => Position>();

  function read(path: string): string | undefined {
    if (!texts.has(path)) texts.set(path, known.has(path) ? project.read(path) : undefined);
    return texts.get(path);
  }

  function placeOf({ file, start, end }: Span): Place {
    const positionAt = lines.get(file) ?? positionsInFile(read(file) ?? '');
    lines.set(file, positionAt);
    const last = positionAt(end);
    return { file, start, end, ...positionAt(start), endLine: last.line, endColumn: last.column };
  }

  return { paths: project.paths, trees: project.trees, has: (path) => known.has(path), read, placeOf };
}

/** Parses a file, unless an earlier reading had the same text. A file has one parser, and nobody changes a tree. */
export function treeOf<Tree>(files: Files, path: string, parse: (path: string, text: string) => Tree): Tree {
  const text = files.read(path) ?? '';
  const known = files.trees?.get(path);
  if (known?.text === text) return known.tree as Tree;
  const tree = parse(path, text);
  files.trees?.set(path, { text, tree });
  return tree;
}

/** Follows a relative path from a folder. The result starts with `..` if it leaves the project. */
export function joinPath(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.file === outer.file && inner.start >= outer.start && inner.end <= outer.end;
}

/** The same project with other texts in some of its files. */
export function withTexts(project: Project, texts: ReadonlyMap<string, string>): Files {
  return openFiles({
    paths: project.paths,
    trees: project.trees,
    read: (path) => texts.get(path) ?? project.read(path),
  });
}
