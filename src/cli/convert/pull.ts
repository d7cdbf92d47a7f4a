import { constants } from 'node:os';
import { listAndClose, listOverHttp } from '../../api/mcp';
import { connectOver } from '../../api/mcp-connect';
import type { McpListing } from '../../core/formats/mcp';
import { readTools } from '../../core/formats/read';
import { messageOf } from '../../core/words';
import { ServerProcess } from '../server-process';
import { printable } from '../terminal';
import { type OutputOptions, writeTools } from './convert';

export interface PullOptions extends OutputOptions {
  readonly header?: Record<string, string>;
}

export async function pull([first = '', ...rest]: readonly string[], options: PullOptions): Promise<void> {
  // Only what follows `--` is ever run, so a mistyped address is not taken for a command.
  const isCommand = process.argv.includes('--') && !/^https?:\/\//i.test(first);
  if (!isCommand && rest.length > 0) {
    throw new Error('Give one URL, or put -- before the command that starts the server.');
  }
  if (isCommand && options.header) throw new Error('--header is for a server that has a URL.');

  const { text } = await (isCommand
    ? listOverStdio(first, rest)
    : listOverHttp({ url: first, headers: options.header ?? {} }));
  writeTools(await readTools(text, { from: 'mcp' }), options);
}

async function listOverStdio(command: string, args: string[]): Promise<McpListing> {
  // The server is out of the terminal's reach, and is ended when this process exits.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  let server: ServerProcess | undefined;
  try {
    return await listAndClose(connectOver(() => (server = new ServerProcess(command, args))));
  } catch (error) {
    for (const line of server?.log.split(/\r?\n/).filter(Boolean) ?? []) console.error(`server: ${printable(line)}`);
    throw new Error(`${command}: ${server?.ending ?? messageOf(error)}`, { cause: error });
  }
}
