import { EditError } from '../../document/edit';
import { PYTHON } from '../../document/notation';
import { rewrite } from '../../document/rewrite';
import type { Slot, Span, Written } from '../../document/written';
import { editsBetween, isRefusal } from '../../source/edits';
import { outermostData } from '../../source/python/outermost';
import { writtenOf } from '../../source/python/write/literals';
import { childOf, doubtsIn, jsonOf, type Traced, trailTo } from '../../source/traced';
import { checkDensity } from './items';
import { joinParts, leftOut, type Parsed, TextFault, type Wanted } from './source';

/** Reads the dicts, lists and requests in Python code. Nothing is run. */
export function parsePython(text: string, isWanted: Wanted): Parsed {
  checkDensity(text, 'Python');
  const { values, faults } = outermostData(text);
  const [fault] = faults;
  if (fault) throw new TextFault(fault.reason, fault.span.start);
  const parts = values.map((value) => parsedOf(knownPart(value), text));
  if (parts.length === 0) throw new TextFault('This code has no dict or list to read.', 0);
  const wanted = parts.filter(({ value }) => isWanted(value));
  const lost = parts
    .filter((part) => !isWanted(part.value) && /input_?schema/i.test(text.slice(part.start, part.end)))
    .flatMap(({ unread }) => unread.map(({ reason, start }) => leftOut(new TextFault(reason, start))));
  return wanted.length > 0 ? joinParts(wanted, 'Python', lost) : joinParts(parts, 'Python');
}

/** A request whose messages are computed still has tools that can be read. */
function knownPart(value: Traced): Traced {
  const isUnsure = doubtsIn(value).some(({ path }) => path[0] !== 'tools');
  return (isUnsure && childOf(value, 'tools')) || value;
}

function holdsShared({ isShared, slots = [] }: Written): boolean {
  return isShared === true || slots.some(({ written }) => holdsShared(written));
}

function parsedOf(root: Traced, text: string): Parsed & Span {
  const known = new Map<Traced, Map<unknown, Slot>>();
  function slotsIn(parent: Traced): Map<unknown, Slot> {
    const slots =
      parent.kind !== 'object'
        ? new Map()
        : (known.get(parent) ?? new Map(writtenOf(parent)?.slots?.map((slot) => [slot.key, slot])));
    known.set(parent, slots);
    return slots;
  }
  return {
    start: root.span.start,
    end: root.span.end,
    value: jsonOf(root) ?? null,
    syntax: 'Python',
    spanOf(path) {
      const trail = trailTo(root, path);
      const { kind, span } = trail.at(-1) ?? root;
      const [parent, key] = [trail.at(-2), path[trail.length - 2]];
      const slot = parent && slotsIn(parent).get(key);
      const isContainer = kind === 'object' || kind === 'list';
      if (slot?.keyEnd) return { start: slot.start, end: isContainer ? slot.keyEnd : slot.written.end };
      return { start: span.start, end: isContainer ? span.start + 1 : span.end };
    },
    unread: doubtsIn(root).map(({ path, span: { start, end }, reason }) => ({
      path,
      start,
      end,
      reason: `${reason} Code is never run.`,
    })),
    edit(path, value) {
      const target = trailTo(root, path)[path.length];
      const written = target && writtenOf(target);
      if (written && !holdsShared(written)) return rewrite(text, written, value, PYTHON);
      const outcome = target && editsBetween(target, value);
      if (!outcome || isRefusal(outcome)) throw new EditError(outcome?.reason ?? 'This is not written in the code.');
      return [...outcome];
    },
  };
}
