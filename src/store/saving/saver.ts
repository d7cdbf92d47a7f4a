import { FORMAT_VERSION } from '../../core/workspace/migrations';
import {
  type Commit,
  changedRecords,
  isNewer,
  obstacleTo,
  type Records,
  readRecords,
  revisionOf,
  sharingUnchanged,
  withCommit,
} from '../../core/workspace/records';
import type { WorkspaceStorage } from '../../core/workspace/storage';
import { newId, type Workspace } from '../../core/workspace/workspace';

/** A workspace that this tab has open, or has changed and not yet saved. */
interface Held {
  current: Workspace;
  /** What storage has, as far as this tab knows, and at which revisions. */
  saved?: Workspace;
  readonly revisions: Map<string, string | undefined>;
  /** How many commits this tab knows of. While storage has had no more, there is nothing to catch up with. */
  commits: number;
  /** What is being written at this moment. */
  sending?: Workspace;
  /** A newer Toolwright has written to it, so this one must not. */
  outdated?: boolean;
}

interface SaverEvents {
  /** Storage has a later state of a workspace than the one that this tab holds. */
  replaced(workspace: Workspace): void;
  /** Edits could not go where they were made without overwriting others, so they are in a copy. */
  copied(copy: Workspace, original: Workspace, wasThisTab: boolean): void;
}

export class UnreadableWorkspace extends Error {
  constructor(
    /** All that could be read. */
    readonly workspace: Workspace,
    readonly records: Records,
    readonly unreadable: readonly string[],
  ) {
    super(`${workspace.name} cannot be read.`);
  }
}

/** Keeps workspaces and storage in step, never overwriting a record that it has not seen. Run one method at a time. */
export class Saver {
  private readonly held = new Map<string, Held>();
  private readonly writer = newId();
  /** The journal entries whose edits this tab now carries. */
  private carried: string[] = [];

  constructor(
    private readonly storage: Pick<WorkspaceStorage, 'records' | 'journal'>,
    private readonly events: SaverEvents,
  ) {}

  /** Notes a workspace's latest state. This is all that a keystroke costs. */
  hold(workspace: Workspace): void {
    const held = this.held.get(workspace.id);
    if (held) held.current = workspace;
    else this.held.set(workspace.id, { current: workspace, revisions: new Map(), commits: 0 });
  }

  drop(id: string): void {
    this.held.delete(id);
  }

  /** Lets go of every workspace that is safely stored, except the open one. */
  keepOnly(openId: string): void {
    for (const [id, held] of this.held) if (id !== openId && !isUnsaved(held)) this.held.delete(id);
  }

  unsaved(): Workspace[] {
    return [...this.held.values()].filter(isUnsaved).map((held) => held.current);
  }

  isOutdated(): boolean {
    return [...this.held.values()].some((held) => held.outdated);
  }

  async load(id: string): Promise<Workspace> {
    const held = this.held.get(id);
    if (held) return held.current;
    const commits = await this.storage.records.countCommits(id);
    const records = await this.storage.records.read(id);
    const { workspace, unreadable } = readRecords(id, records);
    if (unreadable.length > 0) throw new UnreadableWorkspace(workspace, records, unreadable);
    this.held.set(id, { current: workspace, saved: workspace, revisions: revisionsOf(records), commits });
    return workspace;
  }

  /** Writes all that is unsaved. One workspace that does not fit does not hold back the others. */
  async save(): Promise<void> {
    const errors: unknown[] = [];
    for (const held of this.held.values()) {
      if (isUnsaved(held) && !held.outdated) await this.write(held).catch((error: unknown) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
    if (this.unsaved().length === 0) this.carry([]);
  }

  /** Takes in what other tabs saved. Returns false if edits here got in the way, so it has to be tried again. */
  async catchUp(id: string): Promise<boolean> {
    const held = this.held.get(id);
    if (!held || held.outdated) return true;
    const commits = await this.storage.records.countCommits(id);
    if (commits === held.commits) return true;
    const records = await this.storage.records.read(id);
    if (isUnsaved(held)) return false;
    held.commits = commits;

    const isSeen = (key: string): boolean => revisionOf(records.get(key)) === held.revisions.get(key);
    if (records.size === held.revisions.size && [...records.keys()].every(isSeen)) return true;
    const { workspace, unreadable } = readRecords(id, records);
    if (unreadable.some((key) => isNewer(records.get(key)))) held.outdated = true;
    else if (unreadable.length > 0) this.moveToCopy(held);
    else {
      const current = sharingUnchanged(workspace, held.current, isSeen);
      this.replace({ current, saved: current, revisions: revisionsOf(records), commits });
    }
    return true;
  }

  /** Puts all that is unsaved in the journal, at once. Says whether it fitted. */
  writeJournal(): boolean {
    const commits = [...this.held.values()].filter(isUnsaved).map((held) => this.commitOf(held));
    const added = commits.filter((commit) => this.storage.journal.add(commit)).map((commit) => commit.revision);
    const isComplete = added.length === commits.length;
    this.carry(isComplete ? added : [...this.carried, ...added]);
    return isComplete;
  }

  /** Takes over what closed tabs left in the journal, as unsaved edits of this tab. */
  async recover(): Promise<void> {
    for (const commit of this.storage.journal.read()) {
      if (commit.version > FORMAT_VERSION || this.carried.includes(commit.revision)) continue;
      const { workspaceId: id, revision, changes } = commit;
      const wasNeverStored = changes.every(({ base }) => base === undefined);
      const records = await this.storage.records.read(id).catch(() => (wasNeverStored ? new Map() : undefined));
      const held = this.held.get(id);
      if (!records || (held && isUnsaved(held))) continue;

      const { workspace, unreadable } = readRecords(id, withCommit(records, commit));
      this.carried.push(revision);
      if (obstacleTo(commit, records) || unreadable.length > 0) {
        // Two tabs may recover the same entry. With this id they make the same copy.
        this.events.copied(this.holdCopy(workspace, revision), workspace, false);
      } else {
        const saved = records.size > 0 ? readRecords(id, records).workspace : undefined;
        const changed = new Set(changes.map(({ key }) => key));
        const current = saved ? sharingUnchanged(workspace, saved, (key) => !changed.has(key)) : workspace;
        this.replace({ current, saved, revisions: revisionsOf(records), commits: 0 });
      }
    }
  }

  private async write(held: Held): Promise<void> {
    const commit = this.commitOf(held);
    const sending = held.current;
    held.sending = sending;
    try {
      const obstacle = commit.changes.length > 0 ? await this.storage.records.write(commit) : undefined;
      if (obstacle === 'newer') held.outdated = true;
      else if (obstacle === 'conflict') this.moveToCopy(held);
      else {
        held.saved = sending;
        if (commit.changes.length > 0) held.commits++;
        for (const { key, data } of commit.changes) {
          if (data === undefined) held.revisions.delete(key);
          else held.revisions.set(key, commit.revision);
        }
      }
    } finally {
      held.sending = undefined;
    }
  }

  /** Right whether or not a write that is under way lands. */
  private commitOf({ current, saved, sending, revisions }: Held): Commit {
    const changed = new Map([...changedRecords(saved, current), ...(sending ? changedRecords(sending, current) : [])]);
    const changes = [...changed].map(([key, data]) => ({ key, data, base: revisions.get(key) }));
    return { workspaceId: current.id, version: FORMAT_VERSION, revision: newId(), writer: this.writer, changes };
  }

  private replace(held: Held): void {
    this.held.set(held.current.id, held);
    this.events.replaced(held.current);
  }

  private moveToCopy({ current }: Held): void {
    this.drop(current.id);
    this.events.copied(this.holdCopy(current, newId()), current, true);
  }

  private holdCopy(workspace: Workspace, id: string): Workspace {
    const copy = { ...workspace, id, name: `${workspace.name} (conflict copy)` };
    this.hold(copy);
    return copy;
  }

  private carry(revisions: string[]): void {
    for (const revision of this.carried) if (!revisions.includes(revision)) this.storage.journal.remove(revision);
    this.carried = revisions;
  }
}

function isUnsaved({ current, saved, sending = saved }: Held): boolean {
  return current !== saved || current !== sending;
}

function revisionsOf(records: Records): Held['revisions'] {
  return new Map([...records].map(([key, record]) => [key, revisionOf(record)]));
}
