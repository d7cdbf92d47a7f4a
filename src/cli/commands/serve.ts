import { type Command, InvalidArgumentError } from 'commander';
import { ENVIRONMENT_HELP } from './environment-help';

/** Browser storage belongs to an address, so changing this would hide everyone's saved work. */
const DEFAULT_PORT = 4790;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app on 127.0.0.1, and open the tools of a project or a server in it')
    .usage('[options] [path] [-- command...]')
    .argument('[path]', 'a folder or file whose tools to open, follow and save to')
    .argument('[command...]', 'after --, a stdio MCP server to start')
    .option('--port <number>', `the port to listen on, or 0 for any free one (default: ${DEFAULT_PORT})`, parsePort)
    .addHelpText(
      'after',
      `
With a key, the page can use it without ever receiving it.

${ENVIRONMENT_HELP}`,
    )
    .action(async (_path: unknown, _command: unknown, { port }: { port?: number }, self: Command) => {
      // Commander drops the `--` that tells a path from a program.
      const dashes = process.argv.indexOf('--');
      const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
      const [path, ...stray] = self.args.slice(0, self.args.length - command.length);
      if (stray.length > 0) throw new Error('Give one folder or file. A server’s command goes after --.');
      const { serve } = await import('../serve/serve');
      await serve({ path, command, port, defaultPort: DEFAULT_PORT });
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
