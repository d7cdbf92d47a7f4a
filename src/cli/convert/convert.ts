import { WRITERS } from '../../core/codegen/writers';
import { isObject, toPointer } from '../../core/document/json';
import { exportErrors } from '../../core/formats/export-errors';
import { toolName } from '../../core/formats/losses';
import type { Imported, Loss, Writer } from '../../core/formats/types';
import { exportTools, writesRequest } from '../../core/formats/write';
import { numbered } from '../../core/lint/target';
import { plural } from '../../core/words';
import { labelOf } from '../../core/workspace/tools';
import { DEFAULT_SETTINGS } from '../../core/workspace/workspace';
import { printNotes } from '../notes';
import { readToolsFile } from '../read-input';
import { printable } from '../terminal';

export interface OutputOptions {
  readonly to: string;
  readonly model?: string;
}

export interface ConvertOptions extends OutputOptions {
  readonly from?: string;
}

const ERRORS_SHOWN = 3;

export async function convert(file: string, options: ConvertOptions): Promise<void> {
  writeTools(await readToolsFile(file, options.from), options);
}

export function writeTools(imported: Imported, { to, model }: OutputOptions): void {
  const writer = WRITERS.find(({ id }) => id === to);
  if (!writer) throw new Error(`There is no format called ${to}.`);
  const written = imported.tools.flatMap(({ definition, ...rest }) =>
    isObject(definition) ? { ...rest, definition } : [],
  );
  const tools = written.map((tool) => tool.definition);
  const settings = { ...DEFAULT_SETTINGS, ...imported.settings, ...(model && { model }) };
  const { text, losses } = exportTools(writer, written, { settings, prompt: imported.prompt ?? '' });
  process.stdout.write(text);

  printNotes([...imported.losses, ...leftBehind(imported, writer), ...losses]);

  const errors = exportErrors(writer, numbered(tools), settings);
  for (const { toolId, message } of errors.slice(0, ERRORS_SHOWN)) {
    const place = toolId ? toolName(tools[Number(toolId)]) : 'the request';
    console.error(`warning: the Claude API would reject ${printable(`${place}: ${message}`)}`);
  }
  if (errors.length > ERRORS_SHOWN) {
    console.error(`warning: ${plural(errors.length - ERRORS_SHOWN, 'more error')}; toolwright lint lists them all.`);
  }
}

/** What was read and never reaches the writer. */
function leftBehind({ tools, settings, prompt }: Imported, writer: Writer): Loss[] {
  const losses: Loss[] = tools
    .filter(({ definition }) => !isObject(definition))
    .map(({ entry, origin }) =>
      entry
        ? { message: 'A draft whose JSON is broken is left out.', tool: labelOf(entry) }
        : { message: 'An entry that is not an object is left out.', tool: toPointer(origin.path) },
    );
  if (!writesRequest(writer) && (prompt || Object.keys(settings).length > 0)) {
    losses.push({ message: 'Only the tools are written. --to request keeps the settings and the prompt too.' });
  }
  return losses;
}
