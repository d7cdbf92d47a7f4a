import { joinPath, type Span } from '../../project';
import { unknown } from '../../traced';
import type { Script } from '../script';
import { bounded, conditional, either, FUEL_PER_CHARACTER, isCertain, type Machine } from './machine';
import {
  type Binding,
  type Class,
  classMember,
  computed,
  type Foreign,
  foreignBases,
  given,
  type Instance,
  inherits,
  knownString,
  lineage,
  type Module,
  madeText,
  newScope,
  type Scope,
  type Value,
} from './values';

/** A file's names, after its top-level statements. */
export function moduleScope(machine: Machine, file: string): Scope {
  const known = machine.modules.scopes.get(file);
  if (known) return known;
  const script = machine.modules.script(file);
  const scope = newScope(script);
  machine.modules.scopes.set(file, scope);
  machine.reserve += script.text.length * FUEL_PER_CHARACTER;
  for (const node of script.body) {
    bounded(machine, { script, node }, () => {
      // However much the others have spent, a statement may take steps in proportion to its own length.
      machine.reserve = Math.max(machine.reserve, (script.endOf(node) - script.startOf(node)) * FUEL_PER_CHARACTER);
      machine.undecidedSince = 0;
      machine.execute([node], scope);
    });
  }
  return scope;
}

export function lookUp(machine: Machine, scope: Scope, name: string, span: Span): Value {
  for (let each: Scope | undefined = scope; each; each = each.parent) {
    const value = each.owner && machine.stack.at(-1)?.scope === each ? undefined : nameIn(machine, each, name);
    if (value) return value;
  }
  return { kind: 'foreign', span, name };
}

function nameIn(machine: Machine, scope: Scope, name: string, seen = new Set<Scope>()): Value | undefined {
  const binding = scope.names.get(name);
  if (binding) {
    const value = followed(binding);
    const isData = value.kind === 'text' || value.kind === 'scalar' || value.kind === 'list' || value.kind === 'dict';
    if (!isData || !reassigned(scope.script).has(name)) return value;
    return either(value, unknown(value.span, computed(value).reason), value.span);
  }
  if (scope.stars.length === 0 || seen.has(scope)) return undefined;
  seen.add(scope);
  for (const star of scope.stars.toReversed()) {
    const file = star.kind === 'module' ? machine.modules.fileOf(star.path) : undefined;
    const value = file === undefined ? undefined : nameIn(machine, moduleScope(machine, file), name, seen);
    if (value) return value;
  }
  return undefined;
}

function followed(binding: Binding): Value {
  return binding.kind === 'import' ? binding.follow() : binding;
}

const reassignedNames = new WeakMap<Script, ReadonlySet<string>>();

/** The names that some function assigns from within, at a time that cannot be known. */
function reassigned(script: Script): ReadonlySet<string> {
  const names =
    reassignedNames.get(script) ??
    new Set(script.text.match(/(?<=[ \t](?:global|nonlocal) )[\w, ]+/g)?.flatMap((list) => list.split(/[, ]+/)));
  reassignedNames.set(script, names);
  return names;
}

export function attributeOf(machine: Machine, owner: Value, name: string, span: Span): Value {
  const beyond = (base?: Value): Foreign => {
    const way = base?.kind === 'foreign' && base.name.length < 200 ? base.name : '?';
    return { kind: 'foreign', span, name: `${way}.${name}`, owner };
  };
  switch (owner.kind) {
    case 'module':
      return moduleMember(machine, owner, name) ?? beyond();
    case 'function':
      return owner.members.get(name) ?? beyond();
    case 'dict':
      // What `Tool(…)` and its like make is kept as a dict.
      return (DICT_METHODS.test(name) ? undefined : owner.members.get(name)) ?? beyond();
    case 'class': {
      if (name === '__name__') return madeText(owner.name, span);
      const member = name === '__doc__' ? owner.members.get(name) : classMember(owner, name);
      const isBound = member?.kind === 'function' && member.binding === 'classmethod';
      return isBound ? { ...member, self: owner } : (member ?? beyond(foreignBases(owner)[0]));
    }
    case 'instance':
      return instanceMember(machine, owner, name, span) ?? beyond(foreignBases(owner.of)[0]);
    default:
      return beyond(owner);
  }
}

const DICT_METHODS = /^(?:get|items|keys|values|copy|update|pop|setdefault|clear)$/;

function moduleMember(machine: Machine, module: Module, name: string): Value | undefined {
  const { modules } = machine;
  const [file, path] = [modules.fileOf(module.path), joinPath(module.path, name)];
  const child: Module | undefined = modules.has(path) ? { ...module, path } : undefined;
  if (file === undefined) return child;
  // A package that never writes a submodule's name cannot give it another meaning, and need not be parsed.
  if (child && !modules.files.read(file)?.includes(name)) return child;
  const value = nameIn(machine, moduleScope(machine, file), name);
  return value?.kind === 'unknown' ? (child ?? value) : (value ?? child);
}

function instanceMember(machine: Machine, instance: Instance, name: string, span: Span): Value | undefined {
  const { of, after, members } = instance;
  if (name === '__class__') return of;
  const own = after ? undefined : members.get(name);
  if (own) return own;
  const classes: readonly Class[] = lineage(of);
  const member = classes
    .slice(after ? classes.findIndex(({ members: own }) => own === after.members) + 1 : 0)
    .find((each) => each.members.has(name))
    ?.members.get(name);
  if (member?.kind !== 'function') {
    const isOverridden = instance.doubt !== undefined || inherits(of, /BaseSettings$/);
    return member && isOverridden ? unknown(span, computed({ span }).reason) : member;
  }
  if (member.binding === 'staticmethod') return member;
  const bound = { ...member, self: member.binding === 'classmethod' ? of : { ...instance, after: undefined } };
  return member.binding === 'property' ? machine.call(bound, given(span)) : bound;
}

/** Assigns an attribute, or a dict's member. */
export function setMember(machine: Machine, owner: Value, name: string | undefined, value: Value, span: Span): void {
  if (owner.kind === 'module') {
    const file = machine.modules.fileOf(owner.path);
    if (file && name) moduleScope(machine, file).names.set(name, unknown(span, conditional(span).reason));
    return;
  }
  if (!('members' in owner)) {
    // As in `wrapper.__annotations__["x"] = int`.
    if (owner.kind === 'foreign' && owner.owner?.kind === 'function') owner.owner.doubt = computed({ span });
    if (owner.kind === 'list') owner.doubt = computed({ span });
    return;
  }
  if (name === undefined || /^__(?:signature|annotations|defaults)__$/.test(name)) {
    owner.doubt = computed({ span });
    return;
  }
  if (owner.kind === 'dict') owner.written = undefined;
  const before = owner.members.get(name);
  const isNew = !before && owner.kind !== 'dict';
  const isSame = knownString(before) !== undefined && knownString(before) === knownString(value);
  const absent = unknown(span, conditional(span).reason);
  if (isCertain(machine, owner) || isNew || isSame) owner.members.set(name, value);
  else owner.members.set(name, before ? either(before, value, span) : absent);
}
