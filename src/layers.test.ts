import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';

const SRC = import.meta.dirname;

/** The folders of core, from the base up. Each may import those before it, and the lone files beside them. */
const CORE =
  'document schema claude workspace authoring budget wording lint advice source formats config diff run live dry-run codegen evals project sync assist share'
    .split(' ')
    .map((folder) => `core/${folder}`);
const CORE_FILES = readdirSync(join(SRC, 'core'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => `core/${name.slice(0, -'.ts'.length)}`);

/** Which of our folders each may import, besides itself. The first prefix that matches a file applies. */
const ALLOWED = Object.entries({
  ...Object.fromEntries(CORE.map((folder, index) => [folder, [...CORE_FILES, ...CORE.slice(0, index)]])),
  api: ['core'],
  browser: ['core'],
  cli: ['api', 'core'],
  store: ['core'],
  ui: [],
  widgets: ['store', 'ui', 'core'],
  ...Object.fromEntries(
    readdirSync(join(SRC, 'features')).map((feature) => [`features/${feature}`, ['widgets', 'store', 'ui', 'core']]),
  ),
  shell: ['features', 'widgets', 'store', 'ui', 'core'],
  App: ['shell', 'features', 'store', 'ui'],
  main: ['App', 'api', 'browser', 'core', 'features', 'store', 'ui'],
});

/** Packages that only some folders may load. */
const CONFINED = [
  [/^node:/, ['cli']],
  [/^(react|zustand)/, ['store', 'ui', 'widgets', 'features', 'shell', 'App', 'main']],
  [/monaco/, ['features/json-editor']],
  [/^@anthropic-ai\/sdk/, ['api']],
];

const isIn = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const moduleName = (path) =>
  relative(SRC, path)
    .replaceAll(sep, '/')
    .replace(/\.tsx?$/, '');

function importsOf(path) {
  const text = readFileSync(path, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  return [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      target: moduleRequest.value,
      isType: entries.length > 0 && entries.every(({ isType }) => isType),
    })),
    ...staticExports
      .flatMap(({ entries }) => entries.filter(({ moduleRequest }) => moduleRequest))
      .map(({ moduleRequest, isType }) => ({ target: moduleRequest.value, isType })),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => ({ target: text.slice(start + 1, end - 1) })),
  ];
}

const imports = readdirSync(SRC, { recursive: true })
  .filter((name) => /\.tsx?$/.test(name) && !/\.(test|d)\.ts$|^testing|\bfixtures\b/.test(name))
  .map((name) => join(SRC, name))
  .flatMap((path) =>
    importsOf(path).map(({ target, isType }) => {
      const isOurs = target.startsWith('.');
      return { from: moduleName(path), to: isOurs ? moduleName(join(dirname(path), target)) : target, isOurs, isType };
    }),
  );

test('imports run one way', () => {
  const ours = imports.filter(({ isOurs, to }) => isOurs && !to.startsWith('..'));
  const breaches = ours.filter(({ from, to }) => {
    const [folder = from, others = []] = ALLOWED.find(([prefix]) => isIn(from, prefix)) ?? [];
    return ![folder, ...others].some((allowed) => isIn(to, allowed));
  });
  expect(ours.length).toBeGreaterThan(100);
  expect(breaches.map(({ from, to }) => `${from} → ${to}`)).toEqual([]);
});

test('platform packages stay in their layers', () => {
  const breaches = imports.filter(
    ({ from, to, isOurs, isType }) =>
      !isOurs &&
      !isType &&
      CONFINED.some(([pattern, folders]) => pattern.test(to) && !folders.some((folder) => isIn(from, folder))),
  );
  expect(breaches.map(({ from, to }) => `${from} → ${to}`)).toEqual([]);
});

test('every module of core loads without a DOM', async () => {
  const modules = import.meta.glob(['./core/**/*.ts', '!**/*.test.ts', '!**/*.d.ts']);
  await Promise.all(Object.values(modules).map((load) => load()));
  expect(Object.keys(modules).length).toBeGreaterThan(100);
  expect(globalThis.document).toBeUndefined();
});
