import { doubted } from '../docstring/text';
import { callOnDict, callOnList, deepCopy, itemsOf } from './containers';
import { madeClass } from './definitions';
import { dictOf, listOf, type Machine } from './machine';
import { attributeOf, setMember } from './names';
import { callOnText, formatted } from './strings';
import {
  type Arguments,
  computed,
  type Foreign,
  type Func,
  isNone,
  knownString,
  lastName,
  opaque,
  scalar,
  standardName,
  type Value,
} from './values';

/** Decorators that are known to leave a function's name, docstring and signature as they were. */
const TRANSPARENT =
  /(?:^|\.)(?:lru_cache|cache|abstractmethod|override|final|overload|validate_call|(?:async)?contextmanager|field_validator|model_validator)$|^(?:tenacity\.retry|backoff\.on_\w+)$/;

/** The calls into Python's own library that declarations are built with. */
export function callLibrary(machine: Machine, callee: Foreign, args: Arguments): Value | undefined {
  const { owner } = callee;
  if (owner?.kind === 'text') return callOnText(machine, owner, lastName(callee), args);
  if (owner?.kind === 'list') return callOnList(machine, owner, lastName(callee), args);
  if (owner?.kind === 'dict') return callOnDict(machine, owner, lastName(callee), args);
  const [first] = args.positional;
  // As in `wrapper.__annotations__.pop("client")`.
  if (owner?.kind === 'foreign' && owner.name.endsWith('__annotations__') && /pop|update/.test(lastName(callee))) {
    setMember(machine, owner, undefined, owner, args.span);
  }
  if (first?.kind === 'function' && TRANSPARENT.test(callee.name)) return first;
  const [, fallback] = args.positional;
  if (/^os\.(?:getenv|environ\.get)$/.test(callee.name) && fallback?.kind === 'text') {
    return doubted(fallback, { span: args.span, reason: 'An environment variable may replace this.' });
  }
  const name = standardName(callee);
  if (name === undefined) return undefined;
  if (callee.args) return callMade(machine, name, callee.args, args);
  return callFunctional(machine, name, args) ?? callOnData(machine, name, args) ?? madeClass(machine, callee, args);
}

/** Calls what `wraps(…)`, `partial(…)` or `dataclass(…)` gave. */
function callMade(machine: Machine, name: string, earlier: Arguments, args: Arguments): Value | undefined {
  const [[inner, ...fixed], [first]] = [earlier.positional, args.positional];
  if (name === 'dataclass') return callFunctional(machine, name, args);
  if (name === 'wraps' && inner && first?.kind === 'function') return wrap(first, inner);
  if (name !== 'partial' || !inner) return undefined;
  const named = new Map([...earlier.named, ...args.named]);
  return machine.call(inner, { ...args, positional: [...fixed, ...args.positional], named });
}

function wrap(wrapper: Func, inner: Value): Func {
  for (const key of ['__name__', '__doc__']) wrapper.members.set(key, opaque(inner));
  if (inner.kind === 'function') for (const [key, member] of inner.members) wrapper.members.set(key, member);
  else wrapper.doubt = computed(inner);
  wrapper.members.set('__wrapped__', inner);
  return wrapper;
}

function callFunctional(machine: Machine, name: string, args: Arguments): Value | undefined {
  const { span } = args;
  const [first, second, third] = args.positional;
  const key = knownString(second);
  switch (name) {
    case 'staticmethod':
    case 'classmethod':
    case 'property':
    case 'cached_property':
      return first?.kind === 'function' ? { ...first, binding: name === 'cached_property' ? 'property' : name } : first;
    case 'dataclass':
      if (first?.kind === 'class') first.isDataclass = true;
      return first;
    case 'unique':
      return first;
    case 'update_wrapper':
      return first?.kind === 'function' && second ? wrap(first, second) : undefined;
    case 'cast':
    case 'NewType':
      return second;
    case 'super': {
      const method = machine.stack.at(-1);
      const [self, after] = [second ?? method?.self, first?.kind === 'class' ? first : method?.scope.owner];
      return self?.kind === 'instance' ? { ...self, after } : undefined;
    }
    case 'getattr': {
      const found = first && key !== undefined ? attributeOf(machine, first, key, span) : undefined;
      return third && first?.kind === 'function' && found?.kind === 'foreign' && !key?.startsWith('__') ? third : found;
    }
    case 'setattr':
      if (first && third) setMember(machine, first, key, third, span);
      return undefined;
    case 'getdoc': {
      const doc = first && attributeOf(machine, first, '__doc__', span);
      return doc?.kind === 'text' ? callOnText(machine, doc, 'cleandoc', args) : doc;
    }
    case 'iscoroutinefunction':
      return first?.kind === 'function' ? scalar(first.node.nodeType === 'AsyncFunctionDef', span) : undefined;
    case 'isroutine':
    case 'isfunction':
    case 'callable':
      if (first?.kind === 'function') return scalar(true, span);
      return first?.kind === 'text' || isNone(first) ? scalar(false, span) : undefined;
    case 'import_module': {
      const [, dots = '', path] = /^(\.*)(.+)$/.exec(knownString(first) ?? '') ?? [];
      return path ? machine.modules.resolve(path, dots.length, span) : undefined;
    }
    default:
      return undefined;
  }
}

const TYPE_NAMES: Partial<Record<Value['kind'], string>> = { text: 'str', dict: 'dict', function: 'function' };

function callOnData(machine: Machine, name: string, args: Arguments): Value | undefined {
  const { span, site } = args;
  const [first, second] = args.positional;
  if (name === 'dict' || name === 'ConfigDict') {
    const dict = dictOf(machine, span, [], args.doubt);
    callOnDict(machine, dict, 'update', args);
    dict.written = site;
    machine.watcher.made(dict);
    return dict;
  }
  if (!first) return name === 'list' ? listOf(machine, span, []) : undefined;
  switch (name) {
    case 'cleandoc':
    case 'dedent':
      return first.kind === 'text' ? callOnText(machine, first, name, args) : undefined;
    case 'str':
      return formatted(first);
    case 'compile':
      return first;
    case 'list':
    case 'tuple':
      return itemsOf(machine, first);
    case 'frozenset':
    case 'set':
      return { ...itemsOf(machine, first), doubt: { span, reason: 'A set has no fixed order.' } };
    case 'get_args':
      return first.kind === 'foreign' && standardName(first) === 'Literal'
        ? listOf(machine, span, first.params ?? [])
        : undefined;
    case 'sorted': {
      const { items, doubt } = itemsOf(machine, first);
      const isText = args.named.size === 0 && items.every((item) => knownString(item) !== undefined);
      if (!isText) return listOf(machine, span, items, computed(args));
      const sorted = items.toSorted((one, other) => (String(knownString(one)) < String(knownString(other)) ? -1 : 1));
      return listOf(machine, span, sorted, doubt?.reason.startsWith('A set') ? undefined : doubt);
    }
    case 'len': {
      const { items, doubt } = itemsOf(machine, first);
      return doubt ? undefined : scalar(items.length, span);
    }
    case 'deepcopy':
      return deepCopy(machine, first);
    case 'isinstance': {
      const [actual, asked] = [TYPE_NAMES[first.kind], standardName(second)];
      const isKnown = actual !== undefined || first.kind === 'scalar' || first.kind === 'list';
      if (!isKnown || !/^(?:str|dict|list)$/.test(asked ?? '')) return undefined;
      return scalar((actual ?? first.kind) === asked, span);
    }
    default:
      return undefined;
  }
}
