import { ImportError, NoTools } from '../formats/import-error';
import type { Imported, ImportedTool, ReadingLoss } from '../formats/types';
import type { Gap } from '../source/tool';
import type { ProjectReading, ToolFile } from './reading';
import { wholeTools } from './whole-tools';

const GAPS_SHOWN = 10;

/** How a path in the project is shown to the user. A pasted text has none to show. */
export type Show = (path: string) => string;

/** All the tools as one import, each with its place. What was missed is among its losses. Throws if it has no file. */
export function importedOf(reading: ProjectReading, show: Show = (path) => path): Imported {
  const { files, missed } = reading;
  const [first] = files;
  if (!first) throw nothingIn(reading, show);
  if (first.source && files.length === 1 && missed.length === 0) return wholeTools(first);

  const parts = files.map((file) => partOf(file, show));
  const losses = [...missed.map((gap) => omission(described(gap, show))), ...parts.flatMap((part) => part.losses)];
  const tools = parts.flatMap((part) => part.tools);
  return { format: 'source', tools, requests: [{ tools, together: 'folder' }], settings: {}, losses };
}

/** Why a reading without files is no verdict. */
export function nothingIn({ missed }: ProjectReading, show: Show): ImportError {
  const [only, second] = missed;
  if (!only) {
    return new NoTools(
      'No tools were found. Toolwright reads TypeScript, JavaScript, Python, JSON and YAML, and in a folder it skips tests, dependencies and what .gitignore names.',
    );
  }
  if (!second && show(only.place.file) === '') return new ImportError(only.reason, only.place);
  const more = missed.length > GAPS_SHOWN ? [`There are ${missed.length - GAPS_SHOWN} more.`] : [];
  const lines = missed.slice(0, GAPS_SHOWN).map((gap) => described(gap, show));
  return new ImportError(['No tools could be read.', ...lines, ...more].join('\n'));
}

function partOf(file: ToolFile, show: Show): Pick<Imported, 'tools' | 'losses'> {
  try {
    return withPlaces(wholeTools(file), file.path, show);
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    return { tools: [], losses: [omission(`${show(file.path)} is left out. ${error.message}`)] };
  }
}

function withPlaces(imported: Imported, path: string, show: Show): Imported {
  const { source } = imported;
  function placed(tool: ImportedTool): ImportedTool {
    const line = tool.place?.line ?? source?.positionOf(tool.origin.path).line ?? 1;
    const unread = tool.unread?.map((part) => ({
      ...part,
      place: part.place && { ...part.place, file: show(part.place.file) },
    }));
    return { ...tool, place: { file: show(path), line }, ...(unread && { unread }) };
  }
  return { ...imported, tools: imported.tools.map(placed) };
}

const omission = (message: string): ReadingLoss => ({ message, path: [], isOmission: true });

function described({ place, reason }: Gap, show: Show): string {
  const file = show(place.file);
  return `${file ? `${file}:${place.line}:${place.column}` : `Line ${place.line}`}: ${reason}`;
}
