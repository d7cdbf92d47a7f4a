import { type ChosenFolder, keyOf, type Snapshot } from '../../core/sync/snapshot';
import type { ProjectLink } from '../../core/workspace/project-link';
import type { App } from '../app';
import { PROJECTS } from './project';

const FOLDER = 'folder-';

export const isFromFolder = ({ id }: ProjectLink): boolean => id.startsWith(FOLDER);

/** Reads a folder that was dropped or chosen, and opens its workspace. Rejects if it has no tools, or is cancelled. */
export async function openFolder(app: App, folder: ChosenFolder, signal: AbortSignal): Promise<void> {
  const { name, host, snapshot } = await app.services.readFolder(folder, signal);
  const [first] = snapshot.tools;
  if (!first) {
    host.close?.();
    throw new Error(whyEmpty(name, snapshot));
  }

  // A browser does not say where a folder is, so two of one name are told apart by their tools.
  const open = app.store.getState().workspace.project;
  const keys = new Set(open?.name === name && isFromFolder(open) ? open.toolKeys : []);
  const isOpen = open && snapshot.tools.some(({ origin }) => keys.has(keyOf(origin)));
  const id = isOpen
    ? open.id
    : FOLDER + encodeURIComponent(`${name}/${first.origin.place?.file}/${first.origin.name}/`);
  const projects = app.part(PROJECTS);
  projects.attach(id, host);
  await projects.open({ id, name });
  await projects.pull();
}

function whyEmpty(name: string, { gaps: [gap] }: Snapshot): string {
  return gap
    ? `No tools could be read in ${name}. ${gap.place.file}:${gap.place.line}: ${gap.reason}`
    : `No tools were found in ${name}. They are looked for in TypeScript, JavaScript, Python, JSON and YAML.`;
}
