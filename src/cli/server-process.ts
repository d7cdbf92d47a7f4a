import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';
import { lineSplitter, markBigIntegers, withoutMarks } from '../api/mcp-numbers';
import { attempt } from '../core/attempt';
import { messageOf } from '../core/words';

const LOG_KEPT = 2000;
const GRACE_MS = 1000;
/** Output that is no message, since the last one that was. */
const MOST_NOISE = 2 ** 20;
/** Waits for its input to close, which happens however this process ends, and then ends the group in `$0`. */
const WATCHDOG = 'read line; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"';
const IS_WINDOWS = process.platform === 'win32';

/**
 * A stdio MCP server. The client's own transport ends only the process that it started, which leaves the server behind
 * a wrapper such as npx running. This one gives it a process group, and ends that.
 */
export class ServerProcess implements Transport {
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  onmessage?: Transport['onmessage'];
  /** The end of what it wrote that was no message. */
  log = '';
  /** How it ended, as a sentence, unless it was asked to. */
  ending?: string;
  private noise = 0;
  private child?: ChildProcess;
  private watchdog?: ChildProcess;
  private closing?: Promise<void>;

  constructor(
    private readonly command: string,
    private readonly args: readonly string[],
  ) {}

  async start(): Promise<void> {
    const env = environmentWithoutKey();
    const child = spawn(this.command, this.args, { env, detached: !IS_WINDOWS, windowsHide: true });
    this.child = child;
    process.once('exit', this.kill);
    if (!IS_WINDOWS && child.pid) {
      const script = ['-c', WATCHDOG, String(child.pid)];
      this.watchdog = spawn('/bin/sh', script, { env, detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
      this.watchdog.on('error', (error) => this.onerror?.(error));
    }

    const split = lineSplitter();
    child.stdout?.setEncoding('utf8').on('data', (piece: string) => {
      try {
        for (const line of split(piece)) this.receive(line);
      } catch (error) {
        this.ending ??= `The server flooded its output, and was stopped. ${messageOf(error)}`;
        child.stdout?.destroy();
        void this.close();
      }
    });
    child.stderr?.setEncoding('utf8').on('data', (piece: string) => this.note(piece));
    for (const source of [child, child.stdin]) source?.on('error', (error: Error) => this.onerror?.(error));
    // Not on `close`, which a child that it left behind would put off for ever.
    child.once('exit', (code, signal) => {
      if (!this.closing) this.ending ??= `The server stopped with ${signal ?? `exit code ${code}`}.`;
      void this.close();
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(withoutMarks(serializeMessage(message)));
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }

  private receive(line: string): void {
    const message = messageIn(line);
    this.noise = message ? 0 : this.noise + line.length + 1;
    // Many servers print a banner among their messages.
    if (message) this.onmessage?.(message);
    else this.note(`${line}\n`);
    if (this.noise > MOST_NOISE) throw new RangeError('It wrote over 1 MB that was not MCP.');
  }

  private note(text: string): void {
    this.log = (this.log + text).slice(-LOG_KEPT);
  }

  private async stop(): Promise<void> {
    const { child } = this;
    const isDone = !child?.pid || (child.stdout?.closed && child.stderr?.closed);
    // The pipes close once every process that shares them has gone.
    const ended = isDone ? Promise.resolve() : new Promise((resolve) => child.once('close', resolve));
    const endedOrLate = (): Promise<unknown> => Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })]);
    // On Windows the tree can be found only while its root lives.
    if (!IS_WINDOWS) {
      child?.stdin?.end();
      await endedOrLate();
      this.signal('SIGTERM');
      await endedOrLate();
    }
    this.kill();
    this.watchdog?.kill('SIGKILL');
    process.off('exit', this.kill);
    for (const pipe of child?.stdio ?? []) pipe?.destroy();
    this.onclose?.();
  }

  private readonly kill = (): void => this.signal('SIGKILL');

  private signal(signal: NodeJS.Signals): void {
    const pid = this.child?.pid;
    if (!pid) return;
    try {
      if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, signal);
    } catch {
      // They have all ended already.
    }
  }
}

function messageIn(line: string): JSONRPCMessage | undefined {
  return line.trimStart().startsWith('{') ? attempt(() => deserializeMessage(markBigIntegers(line))) : undefined;
}

/** A server is configured through its environment, but has no use for Toolwright's key, under any name. */
function environmentWithoutKey(): NodeJS.ProcessEnv {
  const keys = [process.env.ANTHROPIC_API_KEY, process.env.ANTHROPIC_AUTH_TOKEN].filter(Boolean);
  return Object.fromEntries(
    Object.entries(process.env).filter(([name, value]) => !/^ANTHROPIC_/i.test(name) && !keys.includes(value)),
  );
}
