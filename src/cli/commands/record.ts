import type { Command } from 'commander';
import { ENVIRONMENT_HELP } from './environment-help';

export function addRecord(program: Command): void {
  program
    .command('record')
    .description('run a program, and write down what it sends to Claude and gets back')
    .usage('--out <file> -- <command...>')
    .argument('<command...>', 'after --, the program to run and its arguments')
    .requiredOption('--out <file>', 'the JSON Lines file to append to')
    .addHelpText(
      'after',
      `
With no key, each request gets a plain text answer: nothing is spent, and no tool is called.

${ENVIRONMENT_HELP}

The output and the exit code are the program's. The code is 2 if it could not be started.`,
    )
    .action(async (command: [string, ...string[]], { out }: { out: string }) => {
      const { record } = await import('../record/record');
      await record(command, out);
    });
}
