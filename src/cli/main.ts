import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../core/words';
import { addApply } from './commands/apply';
import { addConvert } from './commands/convert';
import { addDiff } from './commands/diff';
import { addEval } from './commands/eval';
import { addLint } from './commands/lint';
import { addPull } from './commands/pull';
import { addRecord } from './commands/record';
import { addServe } from './commands/serve';
import { exitWhenWritten } from './exit';
import { tell } from './terminal';

/** Exit code 1 is a verdict on the user's tools. This one means that there is no verdict. */
const COULD_NOT_RUN = 2;

const program = new Command('toolwright')
  .description(description)
  .version(version)
  .exitOverride()
  .showHelpAfterError('Run it with --help for usage.');
for (const add of [addServe, addLint, addDiff, addConvert, addApply, addPull, addEval, addRecord]) add(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that stops early, such as `head`, is not a failure.
  if (error.code === 'EPIPE') return;
  fail(`Standard output could not be written: ${error.message}`);
  void exitWhenWritten(COULD_NOT_RUN);
});

void program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  else fail(messageOf(error));
});

function fail(message: string): void {
  tell(message);
  process.exitCode = COULD_NOT_RUN;
}
