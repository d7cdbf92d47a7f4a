import { keyOfSpan } from '../../edits';
import { grouped } from '../../grouped';
import type { Declaration, Declarations } from '../../language';
import { type Files, joinPath } from '../../project';
import { joinTexts } from '../../text';
import { type Doubt, doubtsIn, stringOf } from '../../traced';
import { doubted } from '../docstring/text';
import { anyArguments } from '../run/calls';
import { bounded, RESERVE } from '../run/machine';
import { Modules } from '../run/modules';
import { attributeOf, moduleScope } from '../run/names';
import { asText } from '../run/strings';
import { type Class, classMember, type Func, isEnum, lineage, madeText, type Value } from '../run/values';
import { extended, inDoubt } from '../schema/dialect';
import { quoted } from '../script';
import { Collector, type Finding, keyOfFunction } from './collector';
import { Survey } from './survey';
import { packageOf, type Tampering, tamperingIn } from './tampering';

export function readTools(files: Files, entries: readonly string[]): Declarations {
  const modules = new Modules(files);
  const scripts = entries.map((file) => modules.script(file));
  const survey = new Survey(scripts);
  const collector = new Collector(modules, survey, scripts);
  for (const file of entries) moduleScope(collector.machine, file);
  followLeads(collector);
  // What was found must be made even if the search used up all its steps.
  collector.machine.reserve = Math.max(collector.machine.reserve, 0) + RESERVE;

  const named = new Set(entries);
  const tampering = scripts.flatMap((script) => tamperingIn(files, script));
  const { tools, missed } = settle(collector, tampering);
  const doubts = [
    ...scripts.flatMap(({ faults }) => faults),
    ...collector.faults,
    ...missed,
    ...unvisited(collector, survey, missed),
  ];
  return {
    tools: withRivals(files, tools).filter(
      ({ span, sites }) => named.has(span.file) || sites.some((file) => named.has(file)),
    ),
    missed: [
      ...new Map(
        doubts.filter(({ span }) => named.has(span.file)).map((doubt) => [keyOfSpan(doubt.span), doubt]),
      ).values(),
    ],
    parsed: [...modules.scripts.keys()],
  };
}

/** Follows each function that may lead to a declaration and that nothing has called, with unknown arguments. */
export function followLeads(collector: Collector): void {
  const { machine, followed, declared } = collector;
  const tried = new Set<string>();

  function attempt(func: Func, work: () => void): void {
    const key = keyOfFunction(func);
    // A tool's own body is what it does, and declares nothing.
    if (followed.has(key) || tried.has(key) || declared.has(func.node)) return;
    tried.add(key);
    collector.guess = key;
    bounded(machine, { script: func.scope.script, node: func.node }, () => {
      machine.undecidedSince = ++machine.clock;
      work();
    });
  }

  function attemptMethods(of: Class): void {
    for (const name of new Set(lineage(of).flatMap(({ members }) => [...members.keys()]))) {
      const method = classMember(of, name);
      if (method?.kind !== 'function' || !collector.matters(method.node)) continue;
      attempt({ ...method, self: method.binding === 'staticmethod' ? undefined : of }, () => {
        const instance = machine.call(of, anyArguments(of));
        if (name !== '__init__') machine.call(attributeOf(machine, instance, name, of.span), anyArguments(of));
      });
    }
  }

  for (const lead of collector.leads) {
    if (lead.kind === 'function') attempt(lead, () => machine.call(lead, anyArguments(lead)));
    else if (!isEnum(lead)) attemptMethods(lead);
  }
}

type Settled = Declaration & { readonly sites: readonly string[] };

/** Makes one tool of the visits to each declaration. */
function settle(collector: Collector, tampering: readonly Tampering[]): { tools: Settled[]; missed: Doubt[] } {
  const { machine, followed } = collector;
  const tools = new Map<string, Settled & { readonly finding: Finding }>();
  const misses: (readonly [Finding, Doubt])[] = [];
  const fruitful = new Set<string>();
  // A guess gives way to a call with real arguments.
  for (const finding of collector.findings.filter(({ guess }) => guess === undefined || !followed.has(guess))) {
    const script = machine.modules.script(finding.site.file);
    const made = finding.make && bounded(machine, { script, node: { nodeType: 'Module' } }, finding.make);
    if (finding.miss) misses.push([finding, finding.miss]);
    if (!made) continue;
    const tool = altered(made, finding, collector, tampering);
    const written = tool.definition.members.get('name');
    // A name that the environment may change is given as it is by default, and keeps its doubt.
    const isSpelled = written?.kind === 'text' && written.pieces.every(({ value, doubt }) => !doubt || value === '');
    const name = isSpelled ? stringOf(written) || undefined : undefined;
    if (!written || name === undefined) {
      const why = (written && doubtsIn(written)[0]) ?? tool.definition.doubt;
      misses.push([
        finding,
        { span: tool.span, reason: `The name of this tool could not be read. ${why?.reason ?? ''}`.trim() },
      ]);
      continue;
    }
    fruitful.add(keyOfSpan(finding.site));
    // A dict and the `Tool(…)` that is made from it are one tool, and so are two visits to one declaration.
    const declaredName = made.definition.members.get('name') ?? written;
    const key = `${keyOfSpan(declaredName.span)} ${name}`;
    const rival = tools.get(key);
    const isSameKind = rival?.finding.isLiteral === finding.isLiteral;
    const isBetter =
      !rival ||
      (isSameKind ? doubtsIn(tool.definition).length < doubtsIn(rival.definition).length : !finding.isLiteral);
    if (isBetter) tools.set(key, { ...tool, finding, sites: [finding.site.file] });
  }
  const missed = misses.filter(([{ guess, site }]) => guess === undefined || !fruitful.has(keyOfSpan(site)));
  const ordered = [...tools.values()].toSorted(
    (a, b) => a.span.file.localeCompare(b.span.file) || a.span.start - b.span.start,
  );
  return { tools: ordered, missed: missed.map(([, doubt]) => doubt) };
}

/** A package that declares one name twice for MCP serves one of them, and which is decided when it runs. */
function withRivals(files: Files, tools: readonly Settled[]): Settled[] {
  const keyOf = ({ span, definition, extras }: Settled): string[] => {
    const name = definition.members.get('name');
    const folder = packageOf(files, span.file);
    const home = files.has(joinPath(folder, '__init__.py')) ? folder : span.file;
    return extras && name?.kind === 'text' ? [`${stringOf(name)} ${home}`] : [];
  };
  const namesakes = grouped(tools, keyOf);
  return tools.map((tool) => {
    const rival = namesakes.get(keyOf(tool)[0] ?? '')?.find((each) => each !== tool);
    const name = tool.definition.members.get('name');
    if (!rival || name?.kind !== 'text') return tool;
    const doubt = {
      span: rival.span,
      reason: 'This package declares another tool of this name, and may serve either.',
    };
    return { ...tool, definition: extended(tool.definition, { name: doubted(name, doubt) }) };
  });
}

/** Applies what happens to a tool after it is declared. */
function altered(
  tool: Declaration,
  { server, isLiteral }: Finding,
  collector: Collector,
  tampering: readonly Tampering[],
): Declaration {
  let definition = inDoubt(tool.definition, collector.sharedDoubts.get(tool.framework));
  const [name, prefix] = [definition.members.get('name'), collector.prefixOf(server)];
  if (prefix && name?.kind === 'text') definition = extended(definition, { name: prefixed(prefix, name) });
  const isServed = !isLiteral && /MCP/.test(tool.framework);
  for (const each of isServed ? tampering : []) {
    if (each.folder !== '' && !tool.span.file.startsWith(`${each.folder}/`)) continue;
    const schema = definition.members.get('input_schema');
    if (!each.isOfSchemas) definition = inDoubt(definition, each);
    else if (schema?.kind === 'object') definition = extended(definition, { input_schema: inDoubt(schema, each) });
  }
  return { ...tool, definition };
}

function prefixed(prefix: Value, name: Value): ReturnType<typeof joinTexts> {
  return joinTexts(name.span, [asText(prefix), madeText('_', name.span), asText(name)]);
}

/** What looks like a declaration and gave no tool. */
function unvisited({ seen, declared, untaken }: Collector, { sites }: Survey, missed: readonly Doubt[]): Doubt[] {
  const reported = new Set(missed.map(({ span }) => keyOfSpan(span)));
  const decorators = new Set(sites.flatMap(({ node, target }) => (target ? [node] : [])));
  return sites.flatMap(({ script, node, target }) => {
    if (
      target
        ? declared.has(target) || reported.has(keyOfSpan(script.spanOf(target)))
        : seen.has(node) || decorators.has(node)
    ) {
      return [];
    }
    const start = script.startOf(node);
    const isUntaken = [...(untaken.get(script) ?? [])].some(
      (each) => script.startOf(each) <= start && start < script.endOf(each),
    );
    const reason = `${quoted({ script, node })} looks like the declaration of a tool, and could not be followed.`;
    return isUntaken ? [] : [{ span: script.spanOf(node), reason }];
  });
}
