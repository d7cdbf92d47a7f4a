import { type Json, type Path, toPointer } from '../document/json';
import { printCompact } from '../document/print';
import { keyOfEdit, keyOfSpan, type Uses } from './edits';
import { grouped } from './grouped';
import type { LeftChange, PlannedChange, Proposal } from './plan';
import { type Files, isWithin, type Span } from './project';
import type { SourceTool } from './tool';
import { type Reference, stringOf, type Text, trailTo } from './traced';

/** One text of one tool. */
export interface Use {
  readonly tool: string;
  readonly source?: SourceTool;
  readonly path: Path;
  readonly text: Text;
}

/** A proposal, with the text that it rewords if it does. */
export type Rewording = Proposal & Partial<Pick<Use, 'text'>>;

/** Which texts are made of the same literals. */
export class Sharing {
  readonly #uses: ReadonlyMap<string, readonly Use[]>;
  readonly #referrers: ReadonlyMap<string, readonly Use[]>;

  constructor(uses: readonly Use[]) {
    this.#uses = grouped(uses, ({ text }) => literalsOf(text).map(keyOfSpan));
    const shared = uses.filter(({ text }) => literalsOf(text).some((span) => this.#usesOf(span).length > 1));
    this.#referrers = grouped(shared, (use) => referencesTo(use).map(({ key }) => key));
  }

  readonly count: Uses = ({ span }) => this.#usesOf(span).length || 1;

  /**
   * A literal is changed only if every text that it is a part of asks for the same change. Texts that ask for
   * different ones part ways, each where its own tool refers to the literal. The others are left.
   */
  settle(
    files: Files,
    proposals: readonly Rewording[],
    changeShared = false,
  ): { proposals: Proposal[]; left: LeftChange[] } {
    const byText = grouped(proposals, ({ tool, path }) => [tool + toPointer(path)]);
    const wishesOf = ({ tool, path }: Use, literal: Span): string[] =>
      (byText.get(tool + toPointer(path)) ?? []).map((each) => wishFor(each, literal)).filter(Boolean);
    const [agreed, parted, left]: [Proposal[], Proposal[], LeftChange[]] = [[], [], []];

    for (const proposal of proposals) {
      const objectors = (proposal.text ? literalsOf(proposal.text) : []).flatMap((literal) => {
        const wish = wishFor(proposal, literal);
        return (wish === '' ? [] : this.#usesOf(literal))
          .filter(({ text }) => !proposal.text || overlap(proposal.text, text, literal))
          .map((use) => ({ tool: use.tool, wishes: wishesOf(use, literal) }))
          .filter(({ wishes }) => !wishes.includes(wish) && (!changeShared || wishes.length > 0));
      });
      const own = objectors.some(({ wishes }) => wishes.length > 0) ? this.#parted(files, proposal) : undefined;
      const sharers = objectors.map(({ tool }) => tool);
      if (own) parted.push(own);
      else if (sharers.length > 0) left.push(leftAsShared(proposal, sharers));
      else agreed.push(proposal);
    }
    return { proposals: [...agreed, ...parted], left };
  }

  #usesOf(literal: Span): readonly Use[] {
    return this.#uses.get(keyOfSpan(literal)) ?? [];
  }

  /** The same change, made at a reference that leads to this text alone. */
  #parted(files: Files, proposal: Rewording): Proposal | undefined {
    const { text, value, edits: atLiteral } = proposal;
    if (!text || typeof value !== 'string' || text.pieces.some(({ doubt }) => doubt)) return undefined;
    for (const { key, reference } of referencesTo(proposal)) {
      const holdsLiteral = atLiteral.some((edit) => isWithin(edit, reference.span));
      const edits = !holdsLiteral && this.#referrers.get(key)?.length === 1 && reference.reword(stringOf(text), value);
      if (edits) return { ...proposal, edits, says: undefined, places: edits.map((edit) => files.placeOf(edit)) };
    }
    return undefined;
  }
}

export function leftAsShared(
  { tool, path, places, value }: PlannedChange & { readonly value: Json | undefined },
  tools: readonly string[],
): LeftChange {
  const sharedWith = [...new Set(tools)];
  const names = sharedWith.map((name) => (name === tool ? 'another part of this tool' : name));
  const listed = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  const reason = `This is shared with ${new Intl.ListFormat('en-GB').format(listed)}, which would change too.`;
  return { tool, path, places, reason, sharedWith, code: value === undefined ? undefined : printCompact(value) };
}

/** The references on the way to a text, nearest first. Two with one key lead to the same text. */
function referencesTo({ source, path }: Pick<Use, 'source' | 'path'>): { key: string; reference: Reference }[] {
  return (source ? trailTo(source.traced, path) : [])
    .flatMap((holder, depth) => {
      const rest = path.slice(depth);
      const references = (holder.kind === 'object' && holder.references?.(rest)) || [];
      return references.map((reference) => ({ reference, key: keyOfSpan(reference.span) + toPointer(rest) })).reverse();
    })
    .reverse();
}

function wishFor({ edits }: Proposal, literal: Span): string {
  return edits
    .filter((edit) => isWithin(edit, literal))
    .map(keyOfEdit)
    .join();
}

function literalsOf({ pieces }: Text): Span[] {
  return [...new Set(pieces.flatMap(({ from }) => (from ? [from.literal.span] : [])))];
}

/** Whether two texts take the same part of a literal. A docstring holds several side by side. */
function overlap(one: Text, other: Text, literal: Span): boolean {
  const stretchOf = ({ pieces }: Text): [number, number] => {
    const own = pieces.filter(({ from }) => from && isWithin(from.literal.span, literal));
    const last = own.at(-1);
    return [own[0]?.from?.index ?? 0, (last?.from?.index ?? 0) + (last?.value.length ?? 0)];
  };
  const [[start, end], [otherStart, otherEnd]] = [stretchOf(one), stretchOf(other)];
  return start <= otherEnd && otherStart <= end;
}

/** Code for a text that `code` gave before. Words that are only added leave the rest shared. */
export function rewordedCode(code: string, before: string, after: string, quote: (text: string) => string): string {
  if (after.startsWith(before)) return `${code} + ${quote(after.slice(before.length))}`;
  return after.endsWith(before) ? `${quote(after.slice(0, -before.length))} + ${code}` : quote(after);
}
