import type { Files } from '../project';
import type { Traced } from '../traced';
import { dataOf } from './data';
import { bounded, dictOf } from './run/machine';
import { Modules } from './run/modules';
import { moduleScope } from './run/names';
import type { Arguments, Dict, Foreign, Func, List, Value } from './run/values';
import { followLeads } from './tools';
import { Collector } from './tools/collector';
import { Survey } from './tools/survey';

/** Notes every dict and list, and takes a call with `tools=` for the request that it sends. */
class DataCollector extends Collector {
  readonly containers: (Dict | List)[] = [];

  override made(value: Parameters<Collector['made']>[0]): void {
    super.made(value);
    if (value.kind === 'dict' || value.kind === 'list') this.containers.push(value);
    else if (value.kind === 'function' && this.sendsTools(value)) this.leads.push(value);
  }

  override called(callee: Foreign, args: Arguments): Value | undefined {
    const result = super.called(callee, args);
    if (result?.kind === 'dict') this.containers.push(result);
    else if (args.named.has('tools')) {
      // A conversation grows after it is sent.
      const messages = args.named.get('messages');
      const named = new Map(args.named);
      if (messages?.kind === 'list') named.set('messages', { ...messages, items: [...messages.items] });
      this.containers.push({ ...dictOf(this.machine, args.span, named, args.doubt), written: args.site });
    }
    return result;
  }

  private sendsTools({ node, scope }: Func): boolean {
    return !scope.owner && /\btools ?=/.test(scope.script.sourceOf(node));
  }
}

/** The dicts, lists and requests of one file that are no part of another, for reading it as data. */
export function outermostData(files: Files, file: string): Traced[] {
  const modules = new Modules(files);
  const script = modules.script(file);
  const collector = new DataCollector(modules, new Survey([script]), [script]);
  const { machine } = collector;
  moduleScope(machine, file);
  followLeads(collector);

  const containers = collector.containers.filter(({ span }) => span.file === file);
  const inner = new Set<Value>(containers.flatMap(partsOf));
  for (const part of inner) for (const each of partsOf(part)) inner.add(each);
  // The last visit to a place knows most, and `A + B` leaves two lists whose items belong to a third.
  const byPlace = new Map(containers.filter((each) => !inner.has(each)).map((each) => [each.span.start, each]));
  const requested = new Set(
    [...byPlace.values()].flatMap((each) => (each.kind === 'dict' ? [each.members.get('tools')] : [])).flatMap(partsOf),
  );
  return [...byPlace.values()]
    .filter((each) => each.kind === 'dict' || !each.items.some((item) => requested.has(item)))
    .flatMap((each) => bounded(machine, { script, node: { nodeType: 'Module' } }, () => dataOf(machine, each)) ?? []);
}

function partsOf(value: Value | undefined): Value[] {
  if (value?.kind === 'list') return value.items;
  return value?.kind === 'dict' ? [...value.members.values()] : [];
}
