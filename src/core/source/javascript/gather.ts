import { equalJson } from '../../document/json';
import { keyOfSpan } from '../edits';
import { grouped } from '../grouped';
import type { Declaration } from '../language';
import type { Span } from '../project';
import { type Doubt, doubtsIn, jsonOf, stringOf } from '../traced';
import { type Draft, declarationOf } from './drafts';
import type { Evaluator } from './evaluator';
import type { Seen } from './findings';
import { keyedDraft, literalDraft } from './literals';
import { doubted } from './trace';
import { likely, opaque, optionsOf, primitive, truthOf, type Value } from './values';

/** A draft, with how far it can be taken for what goes out: given to a framework, or only written down. */
interface Candidate extends Seen<Draft> {
  readonly isUsed: boolean;
}

const TOOL_LIST = 'This is in a list of tools, and is not understood.';

/** Makes the tools of what a reading came across. One tool may have been met several times, and in several forms. */
export function gather(machine: Evaluator): { tools: Declaration[]; missed: Doubt[] } {
  const { findings } = machine;
  const missed: Seen<Doubt>[] = [];
  const candidates: Candidate[] = [];
  /** Reasons to think that tools go out by a way that was not followed. */
  const unfollowed: Doubt[] = [];
  const isCurrent = ({ during }: Pick<Seen<unknown>, 'during'>): boolean =>
    !during || !machine.reached.has(during.node);
  const miss = ({ span, reason }: Doubt, { during }: Pick<Seen<unknown>, 'during'>): void =>
    void missed.push({ it: { span, reason }, during });
  function add(
    draft: Draft | undefined,
    { during }: Pick<Seen<unknown>, 'during'>,
    isUsed: boolean,
    source: Draft | Value | undefined = draft?.config,
  ): void {
    if (draft) {
      const overrides = source && findings.overrides.get(source);
      const fields = overrides ? new Map([...draft.fields, ...overrides]) : draft.fields;
      candidates.push({
        it: { ...draft, fields, doubt: draft.doubt ?? (source && findings.doubts.get(source)) },
        during,
        isUsed,
      });
    }
  }
  const isDeclared = (value: Value): boolean => findings.results.has(value) || findings.nameless.has(value);

  for (const seen of findings.drafts.filter(isCurrent)) add(seen.it, seen, true, seen.it);
  for (const seen of findings.lists.filter(isCurrent)) {
    const { tools, handler } = seen.it;
    if (!handler && likely(tools).kind !== 'list') continue;
    machine.bounded(tools.span, () => {
      for (const item of machine.itemsOf(tools).items.flatMap(optionsOf)) {
        const draft = item.kind === 'dict' ? literalDraft(machine, item, !!handler) : undefined;
        add(draft && handler ? { ...draft, framework: 'MCP SDK' } : draft, seen, true);
        if (item.kind !== 'opaque' || isDeclared(item)) continue;
        const doubt = opaque(
          handler ?? item.span,
          `Some of the tools that are ${handler ? 'listed' : 'sent'} here are not known. ${item.reason}`,
        );
        miss(doubt, seen);
        if (handler) unfollowed.push(doubt);
      }
    });
  }
  const configs = new Set<Value | undefined>(candidates.map(({ it }) => it.config));
  for (const seen of findings.objects.filter(isCurrent)) {
    if (!configs.has(seen.it)) machine.bounded(seen.it.span, () => add(literalDraft(machine, seen.it), seen, false));
  }

  const keyed = new Set<Value>();
  const sent = new Set(findings.lists.flatMap(({ it }) => (it.handler ? [] : [it.tools])));
  for (const [set, during] of findings.toolSets) {
    if (!isCurrent({ during })) continue;
    machine.bounded(set.span, () => {
      const items = set.kind === 'list' ? set.items : [];
      const holdsTools = items.some(
        (item) => isDeclared(item) || (item.kind === 'dict' && literalDraft(machine, item)),
      );
      for (const item of holdsTools ? items.flatMap(optionsOf) : []) {
        if (item.kind === 'opaque' && !isDeclared(item)) {
          miss(opaque(item.span, `${TOOL_LIST} ${item.reason}`), { during });
        }
      }
      for (const [key, member] of set.kind === 'dict' && !set.inherits ? machine.entries(set) : []) {
        const value = likely(member).kind === 'dict' ? likely(member) : (optionsOf(member).find(isDeclared) ?? member);
        const made = findings.nameless.get(value)?.it;
        const has = (member: string): boolean => value.kind === 'dict' && value.members.has(member);
        // A table that is not seen to be sent may be a server's own.
        const isPlain =
          !has('name') &&
          (sent.has(set) ? has('inputSchema') || has('parameters') : has('execute') && has('inputSchema'));
        if (made || isPlain) {
          add(
            keyedDraft(machine, made?.config ?? value, primitive(key, made?.span ?? value.span), made?.span),
            { during },
            true,
          );
        }
        if (sent.has(set) && value.kind === 'opaque' && !isDeclared(value)) {
          miss(opaque(value.span, `${TOOL_LIST} ${value.reason}`), { during });
        }
        keyed.add(value);
      }
    });
  }
  for (const [result, seen] of findings.nameless) {
    if (keyed.has(result) || !isCurrent(seen)) continue;
    const { config, span, names } = seen.it;
    const naming = names.find(({ owner }) => owner?.kind === 'dict' && owner.role !== 'module') ?? names[0];
    const doubt = opaque(span, 'Its name is its key in `tools`, and the place where it is put there was not found.');
    const name = naming ? doubted(primitive(naming.name, span) as Value & { kind: 'text' }, doubt) : doubt;
    machine.bounded(span, () =>
      add(keyedDraft(machine, config, name.kind === 'text' ? name : doubt, span), seen, true),
    );
  }

  const named = candidates.filter((candidate) => {
    const { name, span, config } = candidate.it;
    const guess = likely(name);
    if (guess.kind === 'text' && guess.pieces.some(({ value, doubt }) => value !== '' && !doubt)) return true;
    // An object with no name of its own to give is a converter's output or a record, unless it is used as a tool.
    if (!candidate.isUsed && (truthOf(name) === false || !config?.node)) return false;
    const doubt = opaque(
      span,
      `A tool is declared here, and its name is not known. ${name.kind === 'opaque' ? name.reason : ''}`.trim(),
    );
    miss(doubt, candidate);
    if (candidate.isUsed && !candidate.during?.isDead) unfollowed.push(doubt);
    return false;
  });

  const claimed = new Set(
    named.filter(({ isUsed, during }) => isUsed && !during?.isDead).flatMap(({ it }) => originsOf(it.name)),
  );
  const kept = named.filter(({ it, isUsed }) => isUsed || !originsOf(it.name).every((origin) => claimed.has(origin)));
  const homeOf = ({ file }: Span): string | undefined => machine.resolver.nearest('package.json', file);
  const near = (doubts: readonly Doubt[], span: Span): Doubt | undefined =>
    doubts.find((doubt) => homeOf(doubt.span) === homeOf(span));
  const overrides = findings.lists.flatMap(({ it }) => (it.handler ? [it.handler] : []));

  const tools: Declaration[] = [];
  const used = grouped(kept, ({ it, isUsed }) => (isUsed ? [nameIn(it)] : []));
  const live = new Set(kept.filter(({ during }) => !during?.isDead).map(({ it }) => nameIn(it)));
  for (const variants of grouped(kept, ({ it }) => [[nameIn(it), ...originsOf(it.name)].join()]).values()) {
    // What really runs is believed before what was read for want of a caller.
    const rank = ({ during }: Candidate): number => (during ? (during.isDead ? 2 : 1) : 0);
    const best = Math.min(...variants.map(rank));
    const [first, ...others] = variants.filter((each) => rank(each) === best).slice(0, 8);
    if (!first || (best === 2 && live.has(nameIn(first.it)))) continue;
    machine.bounded(first.it.span, () => {
      const [tool, ...rivals] = [first, ...others].flatMap(({ it }) => declare(machine, it) ?? []);
      if (!tool) return;
      const rival = rivals.find(
        ({ definition }) =>
          !equalJson(jsonOf(definition), jsonOf(tool.definition)) ||
          doubtsIn(definition).length > doubtsIn(tool.definition).length,
      );
      const namesakes = (used.get(nameIn(first.it)) ?? []).map(({ it }) =>
        opaque(it.span, 'The tool of this name that goes out is another, which is declared here.'),
      );
      const isRegistered = first.isUsed && first.it.dialect && tool.extras;
      const isOverridden =
        isRegistered && unfollowed.find(({ span }) => overrides.includes(span) && homeOf(span) === homeOf(tool.span));
      const doubt =
        tool.definition.doubt ??
        (rival &&
          opaque(
            rival.span,
            'The tool is declared differently here, and which goes out is only known when the code runs.',
          )) ??
        (tool.extras && near(findings.patches, tool.span)) ??
        (isOverridden || (first.isUsed ? undefined : near([...namesakes, ...unfollowed], tool.span)));
      tools.push({ ...tool, definition: { ...tool.definition, doubt } });
    });
  }

  const understood = new Set<Value | undefined>(named.map(({ it }) => it.config));
  for (const seen of findings.suspects.filter(isCurrent)) {
    if (!seen.it.args.some((arg) => understood.has(arg) || isDeclared(arg))) miss(seen.it.doubt, seen);
  }
  const sites = new Set(named.map(({ it }) => keyOfSpan(it.span)));
  const reported = missed.filter(({ it, during }) => !during?.isDead && !(during && sites.has(keyOfSpan(it.span))));
  const distinct = new Map(
    [...reported.map(({ it }) => it), ...machine.abandoned].map((doubt) => [keyOfSpan(doubt.span), doubt]),
  );
  // Code that was given up on may have changed any tool.
  const givenUp = machine.abandoned.filter(({ reason }) => reason.includes('too many steps'));
  return {
    tools: tools.map((tool) => ({
      ...tool,
      definition: {
        ...tool.definition,
        doubt: tool.definition.doubt ?? givenUp.find(({ span }) => span.file === tool.span.file),
      },
    })),
    missed: [...distinct.values()],
  };
}

function declare(machine: Evaluator, draft: Draft): Declaration | undefined {
  const name = likely(draft.name);
  if (name.kind !== 'text') return undefined;
  // A helper's one call declares many tools, and each is placed where its name is written.
  const isHere =
    name.span.file === draft.span.file && name.span.start >= draft.span.start && name.span.end <= draft.span.end;
  const description = draft.fields.get('description')?.span;
  const isHelped =
    !isHere &&
    description?.file === name.span.file &&
    !(
      description.start >= draft.span.start &&
      description.end <= draft.span.end &&
      description.file === draft.span.file
    );
  const declaration = declarationOf(
    machine,
    draft,
    doubted(name, draft.name.kind === 'opaque' && !draft.doubt ? draft.name : undefined),
  );
  return isHelped || (!isHere && name.span.file !== draft.span.file && description?.file !== draft.span.file)
    ? { ...declaration, span: name.span }
    : declaration;
}

function nameIn({ name }: Draft): string {
  const guess = likely(name);
  return guess.kind === 'text' ? stringOf(guess) : '';
}

/** The literals that a name is written in, by which a tool is known again after it has been copied or converted. */
function originsOf(name: Value): string[] {
  const guess = likely(name);
  const origins =
    guess.kind === 'text'
      ? guess.pieces.flatMap(({ from, value }) => (from && value ? [keyOfSpan(from.literal.span)] : []))
      : [];
  return origins.length > 0 ? origins : [keyOfSpan(guess.span)];
}
