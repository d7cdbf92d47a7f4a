import { asObject, entriesOf, isObject, type Json, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { checkToolCount, ImportError } from '../formats/import-error';
import { type ReadOptions, readTools, readToolsIn, toolNameFor } from '../formats/read';
import { holdersOf } from '../formats/text/choose';
import { type CodeSyntax, parsedFrom, partsIn } from '../formats/text/code';
import { checkDensity } from '../formats/text/items';
import { sourceOf } from '../formats/text/read-data';
import { TextFault } from '../formats/text/source';
import type { ImportedText } from '../formats/types';
import type { Files } from '../source/project';
import { readSource, type SourceReading } from '../source/read';
import type { SourceTool } from '../source/tool';
import { declaredFiles } from './declared';
import { type ProjectReading, readingOfOne } from './reading';

/** Reads one file of code, and what it imports. */
export async function readCodeFile(files: Files, file: string, options: ReadOptions): Promise<ProjectReading> {
  const text = files.read(file) ?? '';
  checkMarks(text, file);
  const reading = await readWithImports(files, file);
  const { tools, missed, parsed } = reading;
  checkToolCount(tools.length);
  const isEmpty = tools.length === 0 && missed.length === 0;
  const data = await (isEmpty ? otherData(text, file, options) : plainData(text, file, reading, options));
  return data ? readingOfOne(file, data) : { files: declaredFiles(tools, reading), missed, parsed };
}

function checkMarks(text: string, file: string): void {
  try {
    checkDensity(text, syntaxOf(file));
  } catch (error) {
    throw error instanceof TextFault ? new ImportError(error.message) : error;
  }
}

const syntaxOf = (file: string): CodeSyntax => (/\.(py|ipynb)$/.test(file) ? 'Python' : 'JavaScript');

/** A file that declares nothing itself may be the one that brings the others together. */
async function readWithImports(files: Files, file: string): Promise<SourceReading> {
  const reading = await readSource(files, [file], true);
  return reading.tools.length === 0 && reading.parsed.length > 1 ? readSource(files, reading.parsed, true) : reading;
}

/** Tools that are all written out in the file are read as JSON would be: with their request, and in their own format. */
async function plainData(
  text: string,
  file: string,
  { tools, missed, parsed, dataIn }: SourceReading,
  options: ReadOptions,
): Promise<ImportedText | undefined> {
  const isPlain = ({ place, framework, unread }: SourceTool): boolean =>
    place.file === file && unread.length === 0 && /literal|Anthropic SDK/.test(framework);
  if (missed.length > 0 || !tools.every(isPlain)) return undefined;
  const holders = holdersOf(dataIn(file), tools);
  if (new Set(holders.flatMap((holder) => holder.tools)).size < tools.length) return undefined;
  if (parsed.length > 1) {
    for (const { span } of partsIn(holders.map(({ traced }) => traced))) if (span.file !== file) return undefined;
  }
  const data = parsedFrom(holders, text, syntaxOf(file));
  if (data.unread.length > 0) return undefined;
  const imported = await readToolsIn(sourceOf(data, text), { fileName: file, ...options });
  return imported.requests.length > 1 ? withoutRepeats(imported) : imported;
}

/** A script often sends one list in several requests. */
function withoutRepeats(imported: ImportedText): ImportedText {
  const firsts = new Map<string, ImportedText['tools'][number]>();
  const requests = imported.requests.map((request) => {
    const tools = request.tools.map((tool) => {
      const { origin, definition } = tool;
      const name = imported.source.spanOf([...origin.path, ...(origin.fields?.name ?? ['name'])]);
      const key = `${name.start} ${printCompact(definition)}`;
      if (!firsts.has(key)) firsts.set(key, tool);
      return firsts.get(key) ?? tool;
    });
    return new Set(tools).size === tools.length ? { ...request, tools } : request;
  });
  return { ...imported, requests, tools: [...new Set(requests.flatMap(({ tools }) => tools))] };
}

/** Code that declares no tool may still hold a schema, an OpenAPI document, a request, or a tool with a mistyped key. */
async function otherData(text: string, file: string, options: ReadOptions): Promise<ImportedText | undefined> {
  const imported = await readTools(text, {
    ...options,
    fileName: file,
    toolName: toolNameFor({ fileName: file, ...options }),
  }).catch((error: unknown) => {
    if (error instanceof ImportError && !options.from) return undefined;
    throw error;
  });
  const isRequest = imported?.requests.some(({ body }) => body && 'messages' in body.definition);
  return options.from || isRequest || imported?.tools.some(({ definition }) => hasSchema(definition))
    ? imported
    : undefined;
}

function hasSchema(tool: Json): boolean {
  return entriesOf(tool).some(
    ([, member]) => asObject(member)?.type === 'object' || isObject(valueAt(member, ['properties'])),
  );
}
