import { type Command, InvalidArgumentError } from 'commander';
import { ENVIRONMENT_HELP } from './environment-help';

/** Browser storage belongs to an address, so changing this would hide everyone's saved work. */
const DEFAULT_PORT = 4790;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app on 127.0.0.1')
    .option('--port <number>', `the port to listen on, or 0 for any free one (default: ${DEFAULT_PORT})`, parsePort)
    .addHelpText(
      'after',
      `
With a key, the page can use it without ever receiving it.

${ENVIRONMENT_HELP}`,
    )
    .action(async ({ port }: { port?: number }) => {
      const { serve } = await import('../serve/serve');
      await serve({ port, defaultPort: DEFAULT_PORT });
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
