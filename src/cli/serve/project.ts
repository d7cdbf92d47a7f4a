import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import type { Json } from '../../core/document/json';
import { type SavedEdit, savedEdits } from '../../core/live/saved-edits';
import type { ToolEdit } from '../../core/source/plan';
import { projectOf } from '../../core/source/project';
import type { ListedTool, OpenedProject } from '../../core/sync/contents';
import { createKeeper, Declined } from '../../core/sync/keeper';
import { toolEdits } from '../../core/sync/plan-save';
import type { SavePlan, SaveRequest, SaveResult, Snapshot } from '../../core/sync/snapshot';
import { CASE_FIELDS } from '../../core/workspace/saved-fields';
import {
  absentOr,
  InvalidDataError,
  jsonObject,
  objectOf,
  type Schema,
  validated,
} from '../../core/workspace/validate';
import { settingsAbove } from '../config';
import { openPath } from '../open-path';
import type { Answer, Events, LocalFeature } from './local';
import { Refused } from './refusal';
import { watchFolders } from './watch';
import { writeFiles } from './write-files';

/** Enough for every tab that has its diff open. */
const PLANS_KEPT = 8;

const index = absentOr(v.number());
const SAVE_REQUEST: Schema<SaveRequest> = v.object({
  revision: v.string(),
  tools: v.array(v.object({ index, definition: absentOr(jsonObject), extras: absentOr(jsonObject) })),
  caseFiles: v.array(
    v.object({ path: absentOr(v.string()), cases: v.array(v.object({ index, draft: objectOf(CASE_FIELDS) })) }),
  ),
  // Checked in full when the file that they make is read again.
  settings: absentOr(jsonObject),
  changeShared: v.boolean(),
});

type SavedListener = (edits: readonly SavedEdit[]) => void;

export interface ServedProject extends LocalFeature {
  readonly name: string;
  look(): Promise<Snapshot>;
  /** Makes a running server's tools the project's. */
  setListed(tools: readonly ListedTool[]): Promise<void>;
  onSaved(listener: SavedListener): void;
}

/** Offers the page the tools of a folder or file, or those that a command's server lists. `signal` ends the watching. */
export async function serveProject(
  path: string | undefined,
  command: readonly string[],
  events: Events,
  signal?: AbortSignal,
): Promise<ServedProject> {
  if (path !== undefined && !existsSync(path)) throw new Error(`${path}: no such file or directory`);
  const real = path === undefined ? undefined : realpathSync(path);
  // Not the command, which may hold a secret.
  const name = real ? nameOf(real) : `The server in ${basename(process.cwd())}`;
  const id = createHash('sha256')
    .update(JSON.stringify([real ?? process.cwd(), command]))
    .digest('base64url')
    .slice(0, 16);
  const files = real === undefined ? undefined : watched(real, () => void look().catch(() => tell('failed')), signal);
  const keeper = createKeeper(name, files?.open);
  const plans = new Map<string, { plan: SavePlan; edits: readonly ToolEdit[]; result?: Promise<SaveResult> }>();
  const savedListeners: SavedListener[] = [];
  let lastSave: Promise<unknown> = Promise.resolve();
  let told: string | undefined;

  /** A failure is told like a change, and the page that then asks is given its reason. */
  function tell(state: string): void {
    if (state !== told) events.emit('project');
    told = state;
  }

  async function look(): Promise<Snapshot> {
    await lastSave;
    const snapshot = await keeper.read();
    tell(snapshot.revision);
    return snapshot;
  }

  async function plan(body: Json): Promise<SavePlan> {
    const request = validated(SAVE_REQUEST, body);
    const edits = toolEdits(await look(), request.tools);
    const made = await keeper.plan(request);
    plans.set(made.id, { plan: made, edits });
    for (const old of [...plans.keys()].slice(0, -PLANS_KEPT)) plans.delete(old);
    return made;
  }

  /** A plan is written once, however often it is asked for, and one at a time. */
  function save(body: Json): Promise<SaveResult> {
    const held = plans.get(validated(v.object({ id: v.string() }), body).id);
    if (!held || !files) throw new Declined('That diff is out of date. Look at it again.');
    held.result ??= lastSave.then(async () => {
      const result = await writeFiles(files.root, held.plan.files);
      const written = held.plan.written.filter(({ places }) =>
        places.every(({ file }) => result.written.includes(file)),
      );
      if (result.written.length === 0) return result;
      const saved = savedEdits(written, held.edits);
      keeper.noteSaved(
        saved,
        held.plan.files.filter((file) =>
          written.some(({ places }) => places.some((place) => place.file === file.path)),
        ),
      );
      for (const listener of savedListeners) listener(saved);
      return result;
    });
    lastSave = held.result;
    return held.result;
  }

  if (command.length > 0) keeper.setListed(undefined);
  await look();
  return {
    name,
    look,
    offer: { project: { id, name } },
    routes: {
      'GET /project': look,
      'POST /project/text': refusing(403, (body) => keeper.text(validated(v.object({ path: v.string() }), body).path)),
      'POST /project/plan': refusing(409, plan),
      'POST /project/save': refusing(409, save),
    },
    async setListed(tools) {
      keeper.setListed(tools);
      await look();
    },
    onSaved: (listener) => void savedListeners.push(listener),
  };
}

/** Half of all projects keep their tools in a folder called src. */
function nameOf(real: string): string {
  const isGeneric = /^(src|lib|dist|app|tools|(index|main|server|tools)\.\w+)$/.test(basename(real));
  return isGeneric ? `${nameOf(dirname(real))}/${basename(real)}` : basename(real) || real;
}

/** Lists the files afresh whenever they are opened, and watches the folders that were listed. */
function watched(
  real: string,
  onChange: () => void,
  signal?: AbortSignal,
): { root: string; open: () => OpenedProject } {
  const { root, scope } = openPath(real, { isConfined: true });
  const watcher = watchFolders(root, onChange, signal);
  function open(): OpenedProject {
    try {
      const opened = openPath(real, { isConfined: true });
      if (opened.root !== root) throw new Error('It has become a link to somewhere else.');
      watcher.cover(opened.folders);
      return { ...opened, outerSettings: settingsAbove(real) };
    } catch (error) {
      watcher.cover(['']);
      if (scope.file === undefined) throw error;
      // Some editors take the file away for a moment while they save it.
      return { project: { ...projectOf({}), paths: [scope.file] }, scope };
    }
  }
  return { root, open };
}

function refusing(status: 403 | 409, answer: Answer): Answer {
  return async (body, signal) => {
    try {
      return await answer(body, signal);
    } catch (error) {
      if (error instanceof InvalidDataError) throw new Refused(400, error.message);
      throw error instanceof Declined ? new Refused(status, error.message) : error;
    }
  };
}
