import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/toolwright.js', import.meta.url));

interface CommandOptions {
  /** Added to an environment that has no ANTHROPIC_ variable, so that no test can spend a real key. */
  env?: Record<string, string>;
  cwd?: string;
  /** An installed copy of the command to run, in place of this checkout's build. */
  installed?: string;
  /** Standard input. */
  input?: string | Buffer;
}

export function cleanEnvironment(env: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(ANTHROPIC_|FORCE_COLOR$|(HTTPS?|NO)_PROXY$)/i.test(name),
  );
  return { ...Object.fromEntries(inherited), ...env };
}

function start(args: string[], { env, cwd, input, installed }: CommandOptions) {
  if (!existsSync(COMMAND)) throw new Error('These tests run against the build. Run `npm run build` first.');
  const [program, ...script] = installed ? [installed] : [process.execPath, COMMAND];
  const child = spawn(program, [...script, ...args], { env: cleanEnvironment(env), cwd });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  // A command that refuses its input may exit before it has read it all.
  child.stdin.on('error', () => {}).end(input);
  const finished = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return { child, output, finished };
}

/** Runs the built `toolwright` to its end. */
export function toolwright(args: string[], options: CommandOptions = {}) {
  return start(args, options).finished;
}

/** Starts `toolwright serve`. `link` is the address as printed, with the token when there is a key. */
export async function startServer({ args = ['--port', '0'], ...options }: CommandOptions & { args?: string[] } = {}) {
  const { child, output, finished } = start(['serve', ...args], options);
  const link = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const printed = /(http:\S+)\n/.exec(output.stdout);
      if (printed) resolve(printed[1]);
    });
    finished.then(({ stderr }) => reject(new Error(`toolwright serve stopped: ${stderr}`)), reject);
  });
  const stop = (signal?: NodeJS.Signals) => {
    child.kill(signal);
    return finished;
  };
  const { origin, hash } = new URL(link);
  return { link, origin, token: hash.replace('#token=', ''), output, stop };
}
