import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { codeCache } from './scripts/code-cache-plugin.ts';
import { metaschema } from './scripts/metaschema-plugin.ts';

// Monaco needs inline styles. connect-src is open because the user chooses the endpoint.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "worker-src 'self'",
  "connect-src 'self' https: http:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A meta tag travels with the site to any host, and does not reach the worker in which Ajv compiles schemas. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

const site: ViteUserConfig = {
  base: './',
  plugins: [react(), metaschema(), contentSecurityPolicy],
  worker: { format: 'es', plugins: () => [metaschema()] },
  build: { outDir: 'dist/site', assetsInlineLimit: 0, chunkSizeWarningLimit: 5000, reportCompressedSize: false },
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'], exclude: ['**/*.corpus.test.ts'] } },
      { extends: true, test: { name: 'corpus', include: ['src/**/*.corpus.test.ts'] } },
    ],
    // Guards against hangs only: speed is measured by the benchmarks.
    testTimeout: 300_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
    // Files share their modules, which are loaded once. So spy with `vi.spyOn`: `vi.mock` would come too late.
    isolate: false,
    restoreMocks: true,
    maxWorkers: '100%',
  },
};

const cli: ViteUserConfig = {
  plugins: [metaschema(), codeCache()],
  publicDir: false,
  // Everything is bundled, so the installed package has no dependencies.
  ssr: { noExternal: true },
  // Its default entry is a UMD file whose inner require() calls no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: {
        toolwright: 'src/cli/launch.ts',
        main: 'src/cli/main.ts',
        'check-input.worker': 'src/cli/check-input.worker.ts',
      },
      // Node 20 has a code cache for scripts only, not for ES modules.
      output: {
        format: 'cjs',
        dynamicImportInCjs: false,
        strict: true,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
      },
    },
  },
};

export default defineConfig(({ mode }) => (mode === 'cli' ? cli : site));
