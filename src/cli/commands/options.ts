import { type Command, InvalidArgumentError, Option } from 'commander';
import { HOST_IDS } from '../../core/claude/hosts';
import { DEFAULT_MODEL } from '../../core/claude/models';

/** What a command that checks tools checks them for. */
export function withCheckOptions(command: Command): Command {
  const host = new Option('--host <host>', 'where the tools are sent (default: what the file shows, or api)');
  return command
    .option('--model <id>', `the model to check for (default: the file's own, or ${DEFAULT_MODEL})`)
    .addOption(host.choices(HOST_IDS))
    .option('--config <file>', 'the settings to use (default: the nearest toolwright.config.json)')
    .option('--no-config', 'use no settings file');
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(text);
}
