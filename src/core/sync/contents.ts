import { asString, type JsonObject, valueAt } from '../document/json';
import { printJson } from '../document/print';
import { omittedEntries, textOf } from '../formats/arrival';
import { ImportError } from '../formats/import-error';
import { toolName } from '../formats/losses';
import type { ImportedTool } from '../formats/types';
import { groupBy } from '../group-by';
import { findCaseFiles } from '../project/case-files';
import { readProject } from '../project/read';
import type { ProjectReading, ToolFile } from '../project/reading';
import type { Scope } from '../project/scope';
import { wholeTools } from '../project/whole-tools';
import type { Place, Project } from '../source/project';
import type { SourceLine } from '../workspace/tool-origin';
import type { CaseFile, ProjectGap, UpstreamTool } from './snapshot';

export interface OpenedProject {
  readonly project: Project;
  readonly scope: Scope;
  /** Folders that could not be opened. */
  readonly closed?: readonly string[];
  /** The text of the nearest toolwright.config.json, for when the project has none of its own. */
  readonly outerSettings?: string;
}

export interface ProjectContents {
  readonly reading: ProjectReading;
  readonly tools: readonly UpstreamTool[];
  readonly caseFiles: readonly CaseFile[];
  readonly gaps: readonly ProjectGap[];
}

/** A tool as a running server lists it. */
export type ListedTool = Pick<ImportedTool, 'definition' | 'extras'>;

const lineOf = ({ file, line }: Place): SourceLine => ({ file, line });

export function brokenBy(file: string, error: ImportError): ProjectGap {
  return { place: { file, line: error.position?.line ?? 1 }, reason: error.reason, isBroken: true };
}

/** The tools and cases of a project. What cannot be read is a gap, and never an error. */
export async function contentsOf(
  { project, scope, closed = [] }: OpenedProject,
  catalogue: string,
): Promise<ProjectContents> {
  const gaps: ProjectGap[] = closed.map((file) => ({
    place: { file, line: 1 },
    reason: 'This folder could not be opened.',
  }));
  const reading = await readProject(project, { ...scope, isLenient: true }).catch((error: unknown): ProjectReading => {
    if (!(error instanceof ImportError) || scope.file === undefined) throw error;
    gaps.push(brokenBy(scope.file, error));
    return { files: [], missed: [], parsed: [] };
  });
  gaps.push(...reading.missed.map(({ place, reason, isBroken }) => ({ place: lineOf(place), reason, isBroken })));

  const found = reading.files.flatMap((file) => {
    try {
      const whole = wholeTools(file);
      for (const { message, path } of omittedEntries(whole)) {
        gaps.push({ place: { file: file.path, line: file.source?.positionOf(path).line ?? 1 }, reason: message });
      }
      return whole.tools.map((tool) => ({ tool, upstream: upstreamOf(tool, file, catalogue) }));
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      gaps.push(brokenBy(file.path, error));
      return [];
    }
  });

  const definitions = found.map(({ tool }) => tool.definition as JsonObject);
  const caseFiles = (scope.file === undefined ? await findCaseFiles(project, scope.folder, definitions) : []).flatMap(
    (file) => {
      if ('cases' in file) return file;
      gaps.push(brokenBy(file.path, file.error));
      return [];
    },
  );
  return { reading, tools: found.map(({ upstream }) => upstream), caseFiles, gaps };
}

function upstreamOf(tool: ImportedTool, { path, source }: ToolFile, catalogue: string): UpstreamTool {
  const { definition, extras, declared, losses = [] } = tool;
  const place = tool.place ?? { file: path, line: source?.positionOf(tool.origin.path).line ?? 1 };
  const omitted = losses.filter(({ isOmission }) => isOmission).map(({ message }) => ({ reason: message, place }));
  const unread = [...(tool.unread ?? []), ...omitted];
  const described = declared?.placeOf(['description']);
  const isApart =
    declared &&
    described &&
    (described.file !== place.file || described.line < place.line || described.line > declared.place.endLine);
  return {
    origin: {
      kind: 'source',
      catalogue,
      place,
      name: toolName(definition),
      text: textOf(tool),
      ...(extras && { extras }),
    },
    ...(unread.length > 0 && { unread }),
    ...(declared && { endLine: declared.place.endLine }),
    ...(isApart && { describedAt: lineOf(described) }),
  };
}

/** A server's tools are exact, and the source adds only where each is declared. */
export function joinedToSource(
  listed: readonly ListedTool[],
  declared: readonly UpstreamTool[],
  catalogue: string,
): UpstreamTool[] {
  const byName = groupBy(declared, ({ origin }) => origin.name);
  return listed.map(({ definition, extras = {} }) => {
    const name = toolName(definition);
    const description = printJson(asString(valueAt(definition, ['description'])) ?? '');
    const namesakes = byName.get(name) ?? [];
    const [only, other] =
      namesakes.length > 1 ? namesakes.filter(({ origin }) => origin.text.includes(description)) : namesakes;
    const { origin, unread: _, ...lines } = (!other && only) || { origin: undefined, unread: undefined };
    return {
      ...lines,
      origin: {
        kind: 'server',
        catalogue,
        name,
        text: printJson(definition),
        extras,
        ...(origin?.place && { place: origin.place }),
      },
    };
  });
}
