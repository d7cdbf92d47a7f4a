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
import { lineSplitter, markBigIntegers } from '../api/mcp-numbers';

const LOG_KEPT = 2000;
const GRACE_MS = 1000;
const IS_WINDOWS = process.platform === 'win32';

/**
 * A stdio MCP server. The client's own transport ends only the process that it started, which leaves the server behind
 * a wrapper such as npx running. This one gives it a process group, and ends that.
 */
export class ServerProcess implements Transport {
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  onmessage?: Transport['onmessage'];
  /** The end of what it wrote to standard error. */
  log = '';
  /** Why it was stopped, if that was for flooding its output. */
  overflow?: unknown;
  private child?: ChildProcess;
  private closing?: Promise<void>;

  constructor(
    private readonly command: string,
    private readonly args: readonly string[],
  ) {}

  async start(): Promise<void> {
    // A server is configured through its environment, but has no use for the key that Toolwright was given.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ANTHROPIC_')));
    const child = spawn(this.command, this.args, { env, detached: !IS_WINDOWS, windowsHide: true });
    this.child = child;
    process.once('exit', this.kill);

    const split = lineSplitter();
    child.stdout?.setEncoding('utf8').on('data', (piece: string) => {
      try {
        for (const line of split(piece)) this.receive(line);
      } catch (error) {
        this.overflow = error;
        child.stdout?.destroy();
        void this.close();
      }
    });
    child.stderr?.setEncoding('utf8').on('data', (piece: string) => {
      this.log = (this.log + piece).slice(-LOG_KEPT);
    });
    for (const source of [child, child.stdin]) source?.on('error', (error: Error) => this.onerror?.(error));
    child.once('close', () => void this.close());
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }

  private receive(line: string): void {
    try {
      this.onmessage?.(deserializeMessage(markBigIntegers(line)));
    } catch (error) {
      // Many servers print a banner among their messages.
      this.onerror?.(error as Error);
    }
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
