#!/usr/bin/env node
// Compiling the command takes longer than checking a few hundred tools, so each chunk comes with V8's code for it, made
// by the build. Another version of Node ignores that code and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
}

const requireBuiltin = createRequire(__filename);
const chunks = new Map<string, Chunk>();

function load(specifier: string): unknown {
  if (!specifier.startsWith('./')) return requireBuiltin(specifier);
  const known = chunks.get(specifier);
  if (known) return known.exports;

  const filename = join(__dirname, specifier);
  const cache = `${filename}.cache`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
  // At the end, the cache also holds each function that has run.
  if (process.env.TOOLWRIGHT_WRITE_CODE_CACHE) {
    process.on('exit', () => writeFileSync(cache, script.createCachedData()));
  }

  const chunk: Chunk = { exports: {} };
  chunks.set(specifier, chunk);
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(chunk.exports, load, chunk, filename, __dirname);
  return chunk.exports;
}

// Node 20 sends hundreds of functions to the optimiser that the command is done with before their code is ready. Waiting
// seven times as long saves a fifth of `lint`'s time. Later versions of V8 count in another way, and lack this flag.
if (process.versions.node.startsWith('20.')) {
  // Node's own code cache holds only until a flag changes.
  for (const name of ['child_process', 'fs/promises', 'timers/promises']) requireBuiltin(`node:${name}`);
  setFlagsFromString('--interrupt-budget=500000');
}

load('./main.js');
