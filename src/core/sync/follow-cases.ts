import { equalData, equalJson } from '../document/json';
import { printCompact } from '../document/print';
import { fileCase } from '../evals/case-fields';
import { memoize } from '../memoize';
import type { CaseDraft, EvalCase } from '../workspace/cases';
import type { CaseLink, ProjectLink } from '../workspace/project-link';
import { newId, type Workspace } from '../workspace/workspace';
import { woven } from '../woven';
import { type Likeness, pairUp } from './pair-up';
import { brokenFiles, type Snapshot } from './snapshot';

export type CaseField = keyof CaseDraft;

export interface FollowedCases {
  readonly cases: readonly EvalCase[];
  readonly links: readonly CaseLink[];
  /** By case id: the fields that were taken from its file. */
  readonly updates: ReadonlyMap<string, Partial<CaseDraft>>;
}

type InFile = Pick<CaseLink, 'file' | 'base'>;

const printed = memoize((draft: CaseDraft) => printCompact(fileCase(draft)));

/** Whether two cases would be written alike. */
export const saysSame = (a: CaseDraft, b: CaseDraft): boolean => equalJson(fileCase(a), fileCase(b));

function differing(a: CaseDraft, b: CaseDraft): CaseField[] {
  const fields = Object.keys({ ...a, ...b }).filter((field) => field !== 'id') as CaseField[];
  return fields.filter((field) => !equalData(a[field], b[field]) && !saysSame(a, { ...a, [field]: b[field] }));
}

const alike = (key: (each: InFile) => string | undefined): Likeness<CaseLink, InFile> => [key, key];

/** Takes in what changed in the project's case files, field by field. Cases have no ids there, so they go by likeness. */
export function followCases({ cases }: Workspace, link: ProjectLink, snapshot: Snapshot): FollowedCases {
  const byId = new Map(cases.map((each) => [each.id, each]));
  const upstream = snapshot.caseFiles.flatMap(({ path, cases: drafts }) =>
    drafts.map((base) => ({ file: path, base })),
  );
  const present = new Set(snapshot.caseFiles.map(({ path }) => path));
  const broken = brokenFiles(snapshot);
  const unseen = new Set(link.cases.filter(({ file }) => broken.has(file) && !present.has(file)));
  const linked = new Set(link.cases.map(({ id }) => id));
  const added = cases.filter(({ id }) => !linked.has(id)).map(({ id, ...base }) => ({ id, file: '', base }));
  const pairs = pairUp<CaseLink, InFile>([...link.cases.filter((each) => !unseen.has(each)), ...added], upstream, [
    alike(({ file, base }) => file + printed(base)),
    [({ id, base }) => printed(byId.get(id) ?? base), ({ base }) => printed(base)],
    alike(({ base }) => printed(base)),
    alike(({ file, base }) => base.name && `${file}#${base.name}`),
    alike(({ file, base }) => `${file}#${base.prompt}`),
    alike(({ file, base }) => file + printed({ ...base, prompt: '' })),
  ]);

  const updates = new Map<string, Partial<CaseDraft>>();
  const inOrder: EvalCase[] = [];
  const links = upstream.map((latest): CaseLink => {
    const was = pairs.get(latest);
    const id = was?.id ?? newId();
    const ours = was ? byId.get(id) : { ...latest.base, id };
    if (ours) inOrder.push(ours);
    if (!was || !ours) return { id, ...latest };
    const changed = differing(was.base, latest.base);
    const own = changed.length > 0 ? differing(was.base, ours) : [];
    const taken = changed.filter((field) => !own.includes(field));
    if (taken.length > 0) updates.set(id, Object.fromEntries(taken.map((field) => [field, latest.base[field]])));
    const next = { id, ...latest, agreed: was.agreed ?? was.base };
    return caseConflicts({ ...ours, ...updates.get(id) }, next).length > 0 ? next : { id, ...latest };
  });

  const paired = new Set(pairs.values());
  const gone = new Set(
    link.cases
      .filter((each) => !paired.has(each) && !unseen.has(each) && saysSame(byId.get(each.id) ?? each.base, each.base))
      .map(({ id }) => id),
  );
  const followed = woven(
    cases.filter(({ id }) => !gone.has(id)),
    inOrder,
  ).map((each) => (updates.has(each.id) ? { ...each, ...updates.get(each.id) } : each));
  const isSame = followed.length === cases.length && followed.every((each, index) => each === cases[index]);
  return { cases: isSame ? cases : followed, links: [...links, ...unseen], updates };
}

/** The fields that both the user and the file changed. */
export function caseConflicts(ours: CaseDraft, { base, agreed }: CaseLink): CaseField[] {
  if (!agreed) return [];
  const disputed = differing(ours, base);
  return differing(agreed, base).filter((field) => disputed.includes(field));
}
