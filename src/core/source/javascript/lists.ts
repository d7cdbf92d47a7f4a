import type { Span } from '../project';
import type { Machine } from './machine';
import { areEqual, concatenate } from './operators';
import {
  depends,
  either,
  isNullish,
  known,
  knownString,
  type List,
  opaque,
  optionsOf,
  primitive,
  truthOf,
  type Value,
} from './values';

export function listMethod(machine: Machine, list: List, name: string, args: readonly Value[], span: Span): Value {
  if (name === 'push' || name === 'unshift') {
    if (machine.isFrozen(list)) return opaque(span);
    list.items[name](...args);
    if (!machine.isSure(list)) list.doubt ??= depends(span);
    return opaque(span);
  }
  const { items, doubt } = machine.itemsOf(list);
  const [first = primitive(undefined, span), second] = args;
  const unsure = depends(span);
  const visit = (): Value[] =>
    items.map((item, index) =>
      machine.perhaps(
        () => machine.call(first, [item, doubt ? opaque(span) : primitive(index, span), list], span),
        !!doubt,
      ),
    );
  const isBoolean = first.kind === 'opaque' && first.origin?.path.join() === 'Boolean';
  const verdicts = (): (boolean | undefined)[] => (isBoolean ? items : visit()).map(truthOf);
  const any = (answers: (boolean | undefined)[]): Value =>
    doubt || (!answers.includes(true) && answers.includes(undefined))
      ? opaque(span)
      : primitive(answers.includes(true), span);

  function flattened(parts: readonly Value[]): List {
    const lists = parts.map((part) =>
      optionsOf(part).some(({ kind }) => kind === 'list' || kind === 'opaque')
        ? machine.itemsOf(part)
        : { items: [part], doubt: undefined },
    );
    return machine.list(
      span,
      lists.flatMap((each) => each.items),
      { doubt: doubt ?? lists.find((each) => each.doubt)?.doubt },
    );
  }

  switch (name) {
    case 'map':
    case 'forEach':
      return machine.list(span, visit(), { doubt });
    case 'flatMap':
      return flattened(visit());
    case 'flat':
      return flattened(items);
    case 'concat':
      return flattened([list, ...args]);
    case 'filter': {
      const answers = verdicts();
      return machine.list(
        span,
        items.filter((_, index) => answers[index] !== false),
        { doubt: doubt ?? (answers.includes(undefined) ? unsure : undefined) },
      );
    }
    case 'find': {
      const answers = verdicts();
      const sure = doubt ? -1 : answers.indexOf(true);
      const maybe = items.filter((_, index) => answers[index] !== false && (sure < 0 || index <= sure));
      return either(sure < 0 ? [...maybe, primitive(undefined, span)] : maybe, unsure);
    }
    case 'some':
      return any(verdicts());
    case 'includes':
      return any(items.map((item) => areEqual(item, first)));
    case 'reduce': {
      const [start = opaque(span), ...rest] = second ? [second, ...items] : items;
      const step = (total: Value, item: Value, index: number): Value =>
        machine.call(first, [total, item, second && !doubt ? primitive(index, span) : opaque(span)], span);
      return rest.reduce(
        (total, item, index) =>
          doubt ? either([machine.perhaps(() => step(total, item, index)), total], unsure) : step(total, item, index),
        start,
      );
    }
    case 'join': {
      const glue = primitive(args.length === 0 ? ',' : knownString(first), span);
      const parts = items.flatMap((item, index) => [...(index > 0 ? [glue] : []), ...(isNullish(item) ? [] : [item])]);
      if (glue.kind !== 'text') return opaque(span);
      return concatenate(
        machine,
        doubt ? [...parts, { kind: 'text', span, pieces: [{ value: '', doubt }] }] : parts,
        span,
      );
    }
    case 'slice': {
      const bounds = args.map((arg) => Number(known(arg)?.is));
      const isKnown = args.length === 0 || (!doubt && !bounds.some(Number.isNaN));
      return machine.list(span, isKnown ? items.slice(...bounds) : items, { doubt: isKnown ? doubt : unsure });
    }
    case 'entries':
      return machine.list(
        span,
        items.map((item, index) => machine.list(span, [doubt ? opaque(span) : primitive(index, span), item])),
        { doubt },
      );
    case 'values':
      return list;
    case 'sort':
    case 'toSorted':
    case 'reverse':
    case 'toReversed': {
      const result = name.startsWith('to') ? machine.list(span, items, { doubt }) : list;
      const isKnown =
        /reverse/i.test(name) || (args.length === 0 && items.every((item) => knownString(item) !== undefined));
      const inOrder = (a: Value, b: Value): number => ((knownString(a) ?? '') < (knownString(b) ?? '') ? -1 : 1);
      if (isKnown && machine.isSure(result)) {
        result.items = /reverse/i.test(name) ? items.toReversed() : items.toSorted(inOrder);
      } else machine.blur(result, opaque(span, 'The order is worked out when the code runs.'));
      return result;
    }
    default:
      if (/^(every|indexOf|lastIndexOf|findIndex|findLast|findLastIndex|at|keys|toString|with)$/.test(name)) {
        return opaque(span);
      }
      machine.blur(list, opaque(span, 'This changes the list when the code runs.'));
      if (!machine.isFrozen(list)) list.items = [...items, ...args.filter(({ kind }) => kind !== 'scalar')];
      return opaque(span);
  }
}
