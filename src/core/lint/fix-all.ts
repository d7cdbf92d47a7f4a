import { Claims } from '../document/claims';
import { applyOperations, EditError } from '../document/edit';
import type { Json, Path } from '../document/json';
import type { Operation } from '../document/operations';
import type { ParsedDocument } from '../document/parse';
import { INPUT_LIMITS } from '../input-limits';
import { atTheirLevels } from './check';
import type { Finding, Fix } from './rule';
import { WORDING_RULES } from './rules/wording';
import { hiddenCharacters } from './rules/wording/hidden-characters';
import { runToolRules } from './run';
import type { Subject, Target } from './target';

export interface Fixed {
  readonly document: ParsedDocument;
  readonly applied: readonly Fix[];
}

/** Each pass can uncover one more level of a schema. */
const MAX_PASSES = INPUT_LIMITS.depth;
/** Merging copies schemas, and references that double at each step would never stop growing. */
const MAX_GROWTH = { factor: 10, bytes: 100_000 };

/** The fix that "Fix all" and `--fix` take for a finding, if there is one. */
export function safeFixOf({ fixes }: Pick<Finding, 'fixes'>): Fix | undefined {
  return fixes.find((fix) => fix.keepsMeaning);
}

/** Applies every fix that keeps a tool's meaning. `document` is its text. */
export function fixAll(document: ParsedDocument, tool: Subject, target: Target): Fixed {
  return fixRepeatedly(document, ({ value }) => safeFixesFor(value, tool, target));
}

/** Other words never mean quite the same, and these rules are half the cost of a check. */
const NEVER_SAFE = new Set(WORDING_RULES.filter((rule) => rule !== hiddenCharacters));

/** The fixes that keep a tool's meaning, when it has this definition. */
export function safeFixesFor(definition: Json, tool: Subject, target: Target): Fix[] {
  return safeFixesOf(atTheirLevels(runToolRules({ ...tool, definition }, target, NEVER_SAFE), target, tool));
}

export function safeFixesOf(findings: readonly Finding[]): Fix[] {
  return findings.flatMap((finding) => safeFixOf(finding) ?? []);
}

/** Applies fixes and looks again, until there are none or the text repeats itself. */
export function fixRepeatedly(start: ParsedDocument, findFixes: (document: ParsedDocument) => readonly Fix[]): Fixed {
  const maxLength = start.text.length * MAX_GROWTH.factor + MAX_GROWTH.bytes;
  const seen = new Set<string>();
  const applied: Fix[] = [];
  let document = start;
  while (!seen.has(document.text) && seen.size < MAX_PASSES && document.text.length < maxLength) {
    seen.add(document.text);
    const pass = applyTogether(document, findFixes(document));
    for (const fix of pass.applied) applied.push(fix);
    document = pass.document;
  }
  return { document, applied };
}

/** Applies fixes that were all worked out from one text. Any that touches the place of an earlier one is left out. */
export function applyTogether(start: ParsedDocument, fixes: readonly Fix[]): Fixed {
  const claims = new Claims();
  const separate = fixes.filter((fix, serial) => {
    const places = fix.operations.flatMap((operation) => placesOf(operation, serial));
    if (places.some((place) => claims.overlaps(place))) return false;
    for (const place of places) claims.add(place);
    return true;
  });
  return applyThoseThatFit(start, separate);
}

/** One batch if it can be, and otherwise in halves, so that a fix that fails does not hold back the others. */
function applyThoseThatFit(document: ParsedDocument, fixes: readonly Fix[]): Fixed {
  try {
    return {
      document: applyOperations(
        document,
        fixes.flatMap((fix) => fix.operations),
      ),
      applied: fixes,
    };
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    if (fixes.length === 1) return { document, applied: [] };
    const first = applyThoseThatFit(document, fixes.slice(0, fixes.length >> 1));
    const second = applyThoseThatFit(first.document, fixes.slice(fixes.length >> 1));
    return { document: second.document, applied: [...first.applied, ...second.applied] };
  }
}

function placesOf(operation: Operation, serial: number): Path[] {
  const { path } = operation;
  const parent = path.slice(0, -1);
  const key = path.at(-1);
  if (operation.op === 'rename') return [path, [...parent, operation.to]];
  // Appending disturbs no other item, while any other change to a list renumbers those after it.
  if (key === Infinity) return [[...parent, `appended ${serial}`]];
  return operation.op !== 'set' && typeof key === 'number' ? [parent] : [path];
}
