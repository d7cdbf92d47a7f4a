import { equalData, type JsonObject, mapScalars } from '../document/json';
import { ImportError } from '../formats/import-error';
import { readTools } from '../formats/read';
import type { Imported } from '../formats/types';
import { redact } from '../run/endpoint';
import { writeWorkspaceFile } from '../workspace/file';
import { labelOf } from '../workspace/tools';
import { DEFAULT_SETTINGS, newTool, newWorkspace, type ToolEntry, type Workspace } from '../workspace/workspace';
import { packLink, unpackLink } from './link';

/** All that a link carries. Its text is a workspace file, so a link that was kept is migrated as a file is. */
export type Shared = Pick<Workspace, 'tools' | 'settings' | 'prompt'>;

export interface MadeLink {
  /** Absent when it would be too long for a browser. */
  readonly link?: string;
  /** A secret stood in the user's own text, and was taken out. */
  readonly isRedacted: boolean;
}

const NAME = 'Shared tools';
const API_KEY = /sk-ant-[\w-]{20,}/g;
/** A reader's own reason may name a file. */
const UNREAD_REASON = 'Part of this tool could not be read from its source.';

export async function makeLink(shared: Shared, page: URL, secrets: readonly string[]): Promise<MadeLink> {
  const spellings = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  let isRedacted = false;
  const workspace = carried(shared, (text) => {
    const masked = redact(text, [...spellings, ...(text.match(API_KEY) ?? [])]);
    isRedacted ||= masked !== text;
    return masked;
  });
  return { link: await packLink(writeWorkspaceFile(workspace), page), isRedacted };
}

/** Its settings and prompt are only stated, for the preview to offer. Rejects with an `ImportError`. */
export async function readLink(link: string): Promise<Imported> {
  const text = await unpackLink(link);
  const imported = await readTools(text, { from: 'workspace' }).catch((error: unknown) => {
    throw error instanceof ImportError
      ? new ImportError(error.reason.replace('This workspace file', 'This link'))
      : error;
  });
  if (!imported.workspace?.tools.length) throw new ImportError('This link holds no tools.');
  // Anyone can make a link, so nothing counts that ours would not have put in.
  const { tools, settings } = carried(imported.workspace);
  const stated = equalData(settings, DEFAULT_SETTINGS) ? {} : settings;
  return { ...imported, settings: stated, workspace: { ...newWorkspace(NAME), tools } };
}

/** Names what goes in, so that a field which a workspace gains later stays out. */
function carried({ tools, settings, prompt }: Shared, mask = (text: string): string => text): Workspace {
  const masked = <Data>(data: Data): Data =>
    mapScalars(data as JsonObject, (value) => (typeof value === 'string' ? mask(value) : value)) as Data;
  const carriedTool = ({ text, extras, unread }: ToolEntry): ToolEntry => ({
    ...newTool(mask(text)),
    extras: extras && masked(extras),
    unread: unread?.map(({ pointer }) => ({ pointer, reason: UNREAD_REASON })),
  });
  const { toolChoice, forcedTool } = settings;
  const isForced = toolChoice === 'tool' && tools.some((tool) => labelOf(tool) === forcedTool);
  const choice = { forcedTool: '', toolChoice: toolChoice === 'tool' ? DEFAULT_SETTINGS.toolChoice : toolChoice };
  return {
    ...newWorkspace(NAME),
    tools: tools.map(carriedTool),
    settings: masked(isForced ? settings : { ...settings, ...choice }),
    prompt: mask(prompt),
  };
}
