import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { printCompact } from '../document/print';
import { confirm, edited } from './confirm';
import { isInside } from './folder';
import { relist } from './listed';
import type { ChangedFile, Proposal, ToolEdit, WriteOptions, WritePlan } from './plan';
import { openFiles, type Project, withTexts } from './project';
import { propose } from './propose';
import { readSource } from './read';

/** Works out the new text of each file, and writes nothing. Pass the unchanged tools too: they may share a string. */
export async function planWrite(
  project: Project,
  tools: readonly ToolEdit[],
  options: WriteOptions = {},
): Promise<WritePlan> {
  const files = openFiles(project);
  const reading = await readSource(files, options.named);
  const proposed = await propose(files, reading, tools, options);
  const isAllowed = ({ edits }: Proposal): boolean => edits.every(({ file }) => isInside(options.within ?? '', file));
  const outside = proposed.proposals
    .filter((proposal) => !isAllowed(proposal))
    .map(({ tool, path, places, value }) => ({
      tool,
      path,
      places,
      reason: 'This is written outside the folder that was named.',
      code: value === undefined ? undefined : printCompact(value),
    }));
  const { accepted, left } = await confirm(files, reading, proposed.proposals.filter(isAllowed), options);
  const texts = edited(files, accepted);
  const whole = tools.filter((tool) => !tool.base !== !tool.edited);
  const relisted = await relist(withTexts(files, texts), whole, options);
  return {
    files: [...new Map([...texts, ...relisted.texts])]
      .map(([path, after]) => ({ path, before: files.read(path) ?? '', after }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    written: [...accepted.map(({ tool, path, places }) => ({ tool, path, places })), ...relisted.written],
    left: [...proposed.left, ...outside, ...left, ...relisted.left],
  };
}

/** A unified diff, as `git apply` takes it. */
export function patchOf(files: readonly ChangedFile[]): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return files
    .map(({ path, before, after, isNew }) =>
      createTwoFilesPatch(isNew ? '/dev/null' : `a/${path}`, `b/${path}`, before, after, undefined, undefined, options),
    )
    .join('');
}
