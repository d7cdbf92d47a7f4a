import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { CODE_WRITERS } from '../core/codegen';
import { DEFAULT_SETTINGS } from '../core/workspace/workspace';
import { startFakeApi } from './fake-api';

const execute = promisify(execFile);
const NODE_MODULES = resolve('node_modules');
const OUTPUT_LIMIT = 256 * 1024 * 1024;

export const DUMMY_KEY = 'dummy-key';

export function fixtureTools(name) {
  return JSON.parse(readFileSync(`src/core/codegen/fixtures/${name}.json`, 'utf8'));
}

export function generate(kind, tools, { prompt = 'Hello', ...settings } = {}) {
  const writer = CODE_WRITERS.find(({ id }) => id === kind);
  return writer.write({ tools, settings: { ...DEFAULT_SETTINGS, ...settings }, prompt });
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-program-'));
  symlinkSync(NODE_MODULES, join(folder, 'node_modules'), 'junction');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Compiles programs under `tsc --strict`, and fails with its messages. Program `n` becomes `n.mjs`. */
export async function compile(sources, folder = scratchFolder()) {
  const files = sources.map((source, index) => {
    writeFileSync(join(folder, `${index}.mts`), source);
    return `${index}.mts`;
  });
  const flags = ['--strict', '--noUnusedLocals', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  // Each thread would check the SDK's types for itself.
  await execute(process.execPath, [join(NODE_MODULES, 'typescript/bin/tsc'), '--singleThreaded', ...flags, ...files], {
    cwd: folder,
    maxBuffer: OUTPUT_LIMIT,
  }).catch((error) => {
    throw new Error(error.stdout.slice(0, 4000) || error.message);
  });
}

export async function commandFor(kind, source, folder) {
  if (CODE_WRITERS.find(({ id }) => id === kind).language === 'typescript') {
    await compile([source], folder);
    return [process.execPath, ['0.mjs']];
  }
  writeFileSync(join(folder, 'program'), source);
  if (kind === 'curl') return ['sh', ['program']];
  if (!process.env.PYTHON) throw new Error('Set PYTHON to an interpreter that has the packages in requirements.txt.');
  return [process.env.PYTHON, ['program']];
}

/**
 * Runs a generated program with the real SDK against a loopback server that gives `replies`. The program inherits
 * nothing but PATH, so it can find no real key.
 */
export async function runProgram(kind, source, replies = []) {
  const folder = scratchFolder();
  const api = await startFakeApi();
  onTestFinished(() => api.close());
  api.enqueue(...replies);
  const [command, args] = await commandFor(kind, source, folder);
  const env = { PATH: process.env.PATH, HOME: folder, ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: api.url };
  const { stdout, stderr } = await execute(command, args, { cwd: folder, env, maxBuffer: OUTPUT_LIMIT });
  return { stdout, stderr, sent: api.sent(), requests: api.requests };
}

/** The tool results in a request. */
export function resultsIn(body) {
  return body.messages.at(-1).content;
}
