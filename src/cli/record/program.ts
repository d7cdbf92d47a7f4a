import { once } from 'node:events';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import spawn from 'cross-spawn';
import { messageOf } from '../../core/words';
import { HOST } from '../serve/server';

/** The program's environment: the real key and headers are gone, and the proxy is in their place. */
export function environmentFor(baseUrl: string, token: string, env = process.env): NodeJS.ProcessEnv {
  const { ANTHROPIC_AUTH_TOKEN, ANTHROPIC_CUSTOM_HEADERS: _headers, ...rest } = env;
  // A company's proxy could not reach this machine's loopback address.
  const direct = env.no_proxy || env.NO_PROXY;
  const noProxy = direct === '*' ? direct : [direct, HOST].filter(Boolean).join(',');
  return {
    ...rest,
    ...(ANTHROPIC_AUTH_TOKEN && { ANTHROPIC_AUTH_TOKEN: token }),
    ANTHROPIC_API_KEY: token,
    ANTHROPIC_BASE_URL: baseUrl,
    NO_PROXY: noProxy,
    no_proxy: noProxy,
  };
}

/** Runs a program on this process's own streams, and gives its exit code as a shell would. */
export async function runProgram([name, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(name, args, { env, stdio: 'inherit' });
  const passOn = (signal: NodeJS.Signals): void => {
    // A terminal sends Ctrl+C to the program too, and many take a second one as "quit at once".
    if (signal !== 'SIGINT' || ![0, 1, 2].some(isatty)) child.kill(signal);
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.on(signal, passOn);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    throw new Error(`Cannot start ${name} (${messageOf(error)}).`);
  } finally {
    for (const signal of signals) process.off(signal, passOn);
  }
}
