import { type Command, Option } from 'commander';
import { WRITER_IDS } from '../../core/codegen/writers';
import type { PullOptions } from '../convert/pull';

export function addPull(program: Command): void {
  program
    .command('pull')
    .description('fetch the tools of a running MCP server')
    .usage('[options] <url>\n       toolwright pull [options] -- <command...>')
    .argument('<server...>', 'the URL of an HTTP or SSE server, or after -- the command that starts a stdio server')
    .addOption(new Option('--to <format>', 'the format to write').choices(WRITER_IDS).default('claude'))
    .option('--model <id>', 'the model for a request or for code')
    .option('--header <header>', 'an HTTP header, as "Name: value"; repeat it for several', collectHeader)
    .addHelpText(
      'after',
      `
The result goes to standard output, and what was dropped or changed to standard error.

Exit codes:
  0  the result was written
  2  the server's tools could not be listed`,
    )
    .action(async (server: string[], options: PullOptions) => {
      const { pull } = await import('../convert/pull');
      await pull(server, options);
    });
}

function collectHeader(header: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([\w-]+):(.*)$/s.exec(header.trim()) ?? [];
  // Commander's own InvalidArgumentError would quote the argument, which often holds a token.
  if (name === undefined || value === undefined) throw new Error('Write --header as "Name: value".');
  return { ...earlier, [name]: value.trim() };
}
