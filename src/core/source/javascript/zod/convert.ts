import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../../../document/json';
import type { Span } from '../../project';
import type { Doubt, TracedObject } from '../../traced';
import { TooMuch } from '../heap';
import type { Machine } from '../machine';
import { referencesInZod } from '../references';
import { known, opaque, primitive, type Schema, type Value } from '../values';
import { asReal, Builder, type Facts, type Real, type Zod } from './build';
import { doubtOfDescription, doubtOfRequired, type Release } from './releases';
import { zodWriter } from './write';

/** The options that a framework gives to each version's converter. One that is missing is a version that it refuses. */
export interface Dialect {
  readonly 3?: JsonObject;
  readonly 4?: JsonObject;
  /** Whether it closes Zod 4's objects afterwards. */
  readonly closes?: boolean;
}

export interface Surroundings {
  readonly zod: Zod;
  /** The lowest release that a file's project allows, if that can be told. */
  earliestAt(file: string): Release | undefined;
  readonly textOf: (file: string) => string;
}

/** What tells a model how to call a tool. Where the version is not known, these must be the same in both. */
const SUBSTANCE = ['type', 'enum', 'const', 'description', 'required', '$ref'];
const WHICH_VERSION = 'Zod 3 and Zod 4 differ here, and no package.json in the folder says which this is.';

/** Turns recorded Zod calls into JSON Schema, with the real libraries. */
export class Converter {
  private readonly builders: Readonly<Record<3 | 4, Builder>>;

  constructor(
    private readonly machine: Machine,
    private readonly around: Surroundings,
  ) {
    const [tokens, tokened] = [new Map<Value, number>(), [] as Value[]];
    this.builders = {
      3: new Builder(machine, around.zod, 3, tokens, tokened),
      4: new Builder(machine, around.zod, 4, tokens, tokened),
    };
  }

  member(schema: Schema, key: string, span: Span): Value {
    const builder = this.builders[this.versionOf(schema) ?? 4];
    const real = builder.build(schema);
    const doubt = builder.facts.get(real)?.doubt;
    if (key === 'description' && !doubt) return builder.valueOf(real.description) ?? primitive(undefined, span);
    const made = builder.facts.get(real)?.schema;
    if (key === 'value' && made?.method === 'literal' && made.args[0] && known(made.args[0])) return made.args[0];
    const shape = key === 'shape' ? asReal(real.shape) : undefined;
    if (shape) {
      const fields = Object.keys(shape).map((name): [string, Value] => [
        name,
        { ...schema, receiver: schema, method: 'shape', args: [primitive(name, span)] },
      ]);
      return this.machine.dict(schema.span, fields, { doubt });
    }
    const values = /^(options|enum|Enum)$/.test(key) && !doubt ? real[key] : undefined;
    const isPlain =
      values !== undefined && Object.values(asReal(values) ?? {}).every((each) => typeof each !== 'object');
    return isPlain ? this.valueOf(values as Json, builder, schema.span) : opaque(span);
  }

  isInstance(schema: Schema, name: string): boolean | undefined {
    const stated = this.versionOf(schema);
    const [answer, other = answer] = (stated ? [stated] : ([3, 4] as const)).map((version) => ({
      is: this.builders[version].isInstance(schema, name),
    }));
    return answer?.is === other?.is ? answer?.is : undefined;
  }

  convert(schema: Schema, dialect: Dialect): Value {
    const stated = this.versionOf(schema);
    if (stated && !dialect[stated]) {
      return opaque(schema.span, `This is given a schema of Zod ${stated}, which it cannot convert.`);
    }
    const possible = ([4, 3] as const)
      .filter((version) => dialect[version] && (stated ?? version) === version)
      .map((version) => this.builders[version]);
    const fitting = possible.filter(
      (builder) => !factsWithin(builder.build(schema), builder).some(({ isRefused }) => isRefused),
    );
    const [builder = this.builders[4], rival] = fitting.length > 0 ? fitting : possible;
    const json = this.emit(schema, builder, dialect);
    if (!json) return opaque(schema.span, 'Zod cannot turn this into JSON Schema.');
    return this.traced(
      json,
      rival ? (this.emit(schema, rival, dialect) ?? json) : json,
      builder.build(schema),
      builder,
      schema.span,
    );
  }

  private versionOf(schema: Schema): 3 | 4 | undefined {
    let inner: Value | undefined = schema;
    // A raw shape has the version of its fields.
    if (!schema.version && schema.args[0]?.kind === 'dict') inner = this.machine.entries(schema.args[0])[0]?.[1];
    while (inner?.kind === 'schema' && !inner.version && inner.receiver) inner = inner.receiver;
    const version = (inner?.kind === 'schema' && inner.version) || this.around.earliestAt(schema.span.file)?.[0];
    return version === 3 || version === 4 ? version : undefined;
  }

  private emit(schema: Schema, builder: Builder, dialect: Dialect): JsonObject | undefined {
    const { zod4, zodToJsonSchema } = this.around.zod;
    const real = builder.build(schema) as never;
    this.machine.spend(sizeOf(real, new Map()));
    try {
      const json =
        builder.version === 3
          ? zodToJsonSchema(real, dialect[3] as never)
          : zod4.toJSONSchema(real, dialect[4] as never);
      const plain: JsonObject = JSON.parse(JSON.stringify(json));
      return dialect.closes && builder.version === 4 ? asObject(closed(plain)) : plain;
    } catch (error) {
      if (error instanceof TooMuch) throw error;
      return undefined;
    }
  }

  /** Walks the output beside the schema that it came from, to put each doubt and each place where it belongs. */
  private traced(json: JsonObject, rival: Json | undefined, real: Real, builder: Builder, outer: Span): Value {
    const { machine } = this;
    const layers = layersOf(real);
    const facts = layers.flatMap((layer) => builder.facts.get(layer) ?? []);
    const span = facts[0]?.schema.span ?? outer;
    const shape = isObject(json.properties) ? asReal(layers.at(-1)?.shape) : undefined;
    const element = isObject(json.items) ? asReal(layers.at(-1)?.element) : undefined;
    const inner = (key: Json | undefined, path: string[], of: unknown): Value =>
      isObject(key) && asReal(of)
        ? this.traced(key, valueAt(rival, path), asReal(of) ?? {}, builder, span)
        : this.valueOf(key ?? null, builder, span);

    const references: TracedObject['references'] = ([name, ...rest]) =>
      rest.join() === 'description' ? referencesInZod(facts[0]?.schema, String(name), this.around.textOf) : [];

    const members = new Map(
      entriesOf(json).map(([key, value]): [string, Value] => {
        if (key === 'items' && element) return [key, inner(value, [key], element)];
        if (key !== 'properties' || !shape) return [key, this.valueOf(value, builder, span)];
        return [
          key,
          machine.dict(
            span,
            entriesOf(value).map(([name, each]) => [name, inner(each, [key, name], shape[name])]),
            { references },
          ),
        ];
      }),
    );

    // What is inside a union, a record or a reference cannot be told apart, so a doubt in there is about all of it.
    const others = childrenOf(layers.at(-1) ?? real).filter(
      (child) => child !== element && !Object.values(shape ?? {}).includes(child),
    );
    const hidden = [...others, ...layers.flatMap((layer) => realsIn([defOf(layer).out]))].flatMap((child) =>
      factsWithin(child, builder),
    );
    let doubt =
      facts.find((each) => each.doubt)?.doubt ?? hidden.flatMap((each) => each.doubt ?? each.unknownDefault ?? [])[0];
    const differs = (key: string): boolean => !equalJson(substanceOf(json[key]), substanceOf(valueAt(rival, [key])));
    const nested = [...(shape ? [] : ['properties']), ...(element ? [] : ['items']), 'anyOf', 'oneOf', 'allOf'];
    if (rival !== json && [...SUBSTANCE, ...nested].some(differs)) doubt ??= { span, reason: WHICH_VERSION };

    const unknownDefault = facts.find((each) => each.unknownDefault)?.unknownDefault;
    if (unknownDefault) members.set('default', opaque(unknownDefault.span, unknownDefault.reason));
    const fields = Object.values(shape ?? {}).map((field) =>
      layersOf(asReal(field) ?? {}).flatMap((layer) => builder.facts.get(layer) ?? []),
    );
    let unsure = fields.flat().find(({ mayBeOptional }) => mayBeOptional)?.doubt;
    if (builder.version === 4) {
      const earliest = this.around.earliestAt(span.file);
      if (json.description !== undefined) doubt ??= doubtOfDescription(facts[0]?.schema, earliest);
      unsure ??= fields.flatMap(([field]) => doubtOfRequired(field?.schema, earliest) ?? [])[0];
    }
    if (unsure) members.set('required', this.unsureList(members.get('required'), unsure));
    const write = facts[0] && zodWriter(facts[0].schema, json, this.around.textOf(span.file));
    return machine.dict(span, members, { doubt, write });
  }

  private unsureList(list: Value | undefined, doubt: Doubt): Value {
    return list?.kind === 'list' ? { ...list, doubt } : opaque(doubt.span, doubt.reason);
  }

  private valueOf(json: Json, builder: Builder, span: Span): Value {
    this.machine.spend();
    if (isArray(json)) {
      return this.machine.list(
        span,
        json.map((item) => this.valueOf(item, builder, span)),
      );
    }
    if (isObject(json)) {
      return this.machine.dict(
        span,
        entriesOf(json).map(([key, each]) => [key, this.valueOf(each, builder, span)]),
      );
    }
    const value = builder.valueOf(json) ?? primitive(typeof json === 'bigint' ? Number(json) : json, span);
    // Zod leaves an empty description out.
    return builder.valueOf(json) && known(value)?.is === '' && builder.version === 3
      ? primitive(undefined, span)
      : value;
  }
}

function defOf(real: Real): Real {
  return asReal(asReal(real._zod)?.def) ?? asReal(real._def) ?? {};
}

/** A schema, and those inside it that it only wraps, such as the string in an optional string. */
function layersOf(real: Real): Real[] {
  const def = defOf(real);
  const isPreprocessed = defOf(asReal(def.in) ?? {}).type === 'transform';
  const inner = asReal(
    def.innerType ??
      def.schema ??
      (isPreprocessed ? def.out : def.in) ??
      (def.typeName === 'ZodBranded' ? def.type : undefined),
  );
  return inner ? [real, ...layersOf(inner)] : [real];
}

function childrenOf(real: Real): Real[] {
  const def = defOf(real);
  const parts = [
    ...Object.values(def).flat(),
    ...Object.values(asReal(real.shape) ?? {}),
    typeof def.getter === 'function' ? def.getter() : undefined,
  ];
  return realsIn(parts);
}

function realsIn(values: readonly unknown[]): Real[] {
  return values.filter((value): value is Real => typeof asReal(value)?.safeParse === 'function');
}

function factsWithin(real: Real, { facts }: Builder): Facts[] {
  const seen = new Set([real]);
  for (const each of seen) for (const child of childrenOf(each)) seen.add(child);
  return [...seen].flatMap((each) => facts.get(each) ?? []);
}

/** How many schemas there would be with every reuse written out, which a few lines can make astronomical. */
function sizeOf(real: Real, sizes: Map<Real, number>): number {
  if (!sizes.has(real)) {
    sizes.set(real, 1);
    sizes.set(
      real,
      childrenOf(real).reduce((size, child) => size + sizeOf(child, sizes), 4),
    );
  }
  return sizes.get(real) ?? 1;
}

function substanceOf(json: Json | undefined): Json | undefined {
  if (isArray(json)) return json.length > 0 ? json.map((item) => substanceOf(item) ?? null) : undefined;
  if (!isObject(json)) return json;
  const kept = entriesOf(json).filter(
    ([key]) => !/^(additionalProperties|propertyNames|pattern|format|m(in|ax)imum)$/.test(key),
  );
  return Object.fromEntries(kept.map(([key, member]) => [key, substanceOf(member)]));
}

function closed(json: Json): Json {
  if (!isObject(json)) return json;
  const members = entriesOf(json).map(([key, value]): [string, Json] => {
    if (key === 'properties' || key === 'definitions') {
      return [key, Object.fromEntries(entriesOf(value).map(([name, each]) => [name, closed(each)]))];
    }
    if (!/^(items|anyOf|allOf|oneOf|additionalProperties)$/.test(key)) return [key, value];
    return [key, isArray(value) ? asArray(value).map(closed) : closed(value)];
  });
  const isOpen = json.type === 'object' && !isObject(json.additionalProperties);
  return { ...Object.fromEntries(members), ...(isOpen && { additionalProperties: false }) };
}
