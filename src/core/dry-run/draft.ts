import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isArray,
  type Json,
  type JsonObject,
  type Path,
  toPointer,
  valueAt,
} from '../document/json';
import { printCompact } from '../document/print';
import type { Lessons } from './lessons';
import { listFrom, type Mention } from './mentions';
import { kindsFor, MEANT, type Parameter, rankMentions } from './parameter';
import { inFormat, madeUpNumbers, madeUpTexts, numberAt } from './scalars';
import { stemOf, termsOf, wordsOf } from './terms';
import { variantsOf } from './variants';

const MAX_STEPS = 20_000;
const MAX_DEPTH = 120;
/** Later items of a list may repeat earlier ones. */
const MAX_DISTINCT_ITEMS = 20;
const FREE_TEXT = /query|question|prompt|search|text|message|^q$/i;

export class TooLarge extends Error {}

interface Place {
  readonly name: string;
  readonly path: Path;
  /** An optional place is filled only with what the prompt says. */
  readonly optional: boolean;
  /** The schemas being built around this place, to notice recursion. */
  readonly open: readonly (Json | undefined)[];
}

/** One attempt at an input. It reads the schema but never runs it, so the result may still be refused. */
export class Draft {
  /** The places whose latest value is not from the prompt, by pointer. */
  readonly madeUp = new Map<string, Path>();
  private readonly unused: Set<Mention>;
  private readonly stems: string;
  private steps = 0;

  constructor(
    private readonly root: Json,
    private readonly prompt: string,
    private readonly mentions: readonly Mention[],
    private readonly lessons: Lessons,
  ) {
    this.unused = new Set(mentions);
    this.stems = phraseOf(prompt);
  }

  build(): JsonObject | undefined {
    return asObject(this.valueFor(this.root, { name: '', path: [], optional: false, open: [] }));
  }

  private readonly spend = (): void => {
    if (++this.steps > MAX_STEPS) throw new TooLarge();
  };

  private valueFor(schema: Json | undefined, place: Place, siblings: readonly Json[] = []): Json | undefined {
    if (place.path.length > MAX_DEPTH || (schema !== undefined && place.open.includes(schema))) return undefined;
    const inner = { ...place, open: [...place.open, schema] };
    const taken = new Set(siblings.map((sibling) => printCompact(sibling)));
    const variants = variantsOf(schema, this.root, this.spend);
    const heard = variants.filter((variant) => this.namesTagOf(variant));
    const ordered = [...new Set([...heard, ...variants])];
    for (const optional of place.optional || variants.length === 1 ? [place.optional] : [true, false]) {
      for (const variant of ordered) {
        for (const value of this.candidates(variant, { ...inner, optional })) {
          if (!this.lessons.refuses(place.path, value) && !taken.has(printCompact(value))) return value;
        }
      }
    }
    return undefined;
  }

  private *candidates(schema: JsonObject, place: Place): Generator<Json> {
    const parameter = { name: place.name, schema };
    this.madeUp.delete(toPointer(place.path));
    const choices = schema.const === undefined ? schema.enum : [schema.const];
    if (isArray(choices)) yield* choices.filter((choice) => this.says(choice));
    else if (schema.type === 'object') yield* this.objects(schema, place);
    else if (schema.type === 'array') yield* this.arrays(schema, place);
    else if (schema.type === 'boolean') yield* this.statedFlag(place.name);
    else if (schema.type !== 'null') yield* this.mentioned(parameter, place.optional);
    if (place.optional) return;

    this.madeUp.set(toPointer(place.path), place.path);
    if (schema.default != null && schema.default !== '') yield schema.default;
    if (isArray(choices)) yield* choices;
    else if (schema.type === 'boolean') yield* [false, true];
    else if (schema.type === 'null') yield null;
    else if (schema.type === 'number' || schema.type === 'integer') yield* madeUpNumbers(schema);
    else if (schema.type === 'string') yield* this.texts(parameter);
  }

  private *texts(parameter: Parameter): Generator<string> {
    const { name, schema } = parameter;
    const isFreeText = FREE_TEXT.test(name) && kindsFor(parameter)[0] === 'quoted' && !schema.format;
    if (isFreeText && this.prompt) yield this.prompt;
    yield* madeUpTexts(parameter);
  }

  private *mentioned(parameter: Parameter, optional: boolean): Generator<Json> {
    for (const { mention, score } of rankMentions(parameter, [...this.unused])) {
      if (optional && score < MEANT) return;
      const value = readAs(mention, parameter.schema);
      if (value === undefined) continue;
      this.unused.delete(mention);
      yield value;
      if (mention.kind === 'code') yield mention.value.toUpperCase();
      // Only a refused value gets this far, and another parameter may want it.
      this.unused.add(mention);
    }
  }

  private *statedFlag(name: string): Generator<boolean> {
    const subject = termsOf(name).join(' ');
    if (!subject || !this.stems.includes(` ${subject} `)) return;
    yield !['no', 'not', 'without'].some((denial) => this.stems.includes(` ${denial} ${subject} `));
  }

  private *objects(schema: JsonObject, place: Place): Generator<JsonObject> {
    const declared = entriesOf(schema.properties).map(([name]) => name);
    const required = asArray(schema.required).filter((name) => typeof name === 'string');
    const needed = [...required, ...this.lessons.missingFrom(place.path)];
    const names = [...new Set([...declared, ...needed])];
    if (place.optional && !names.some((name) => this.stems.includes(phraseOf(name)))) return;

    const build = (wanted: readonly string[], offered: readonly string[]): JsonObject[] => {
      const object = this.objectWith(schema, place, new Set(wanted), offered);
      return object && !(place.optional && Object.keys(object).length === 0) ? [object] : [];
    };
    yield* build(needed, names);
    if (place.optional) return;
    yield* build(needed, needed);
    // What is left is a rule about the whole, such as minProperties: offer one more member each time.
    const keySchema = asObject(schema.propertyNames) ?? { pattern: Object.keys(schema.patternProperties ?? {})[0] };
    const freeKeys = asArray(keySchema.enum).concat([...madeUpTexts({ name: 'entry', schema: keySchema })]);
    const spare = [...names, ...freeKeys.filter((key) => typeof key === 'string')].filter(
      (key) => !needed.includes(key),
    );
    const shortfall = Math.max(1, (numberAt(schema, 'minProperties') ?? 0) - needed.length);
    for (const start of spare.keys()) {
      const wanted = [...needed, ...spare.slice(start, start + shortfall)];
      yield* build(wanted, wanted);
    }
  }

  private objectWith(
    schema: JsonObject,
    place: Place,
    wanted: Set<string>,
    names: readonly string[],
  ): JsonObject | undefined {
    const members = names.map((name) => {
      const own = valueAt(schema.properties, [name]) ?? Object.values(schema.patternProperties ?? {})[0];
      const memberSchema = own ?? schema.additionalProperties;
      const [best] = rankMentions({ name, schema: asObject(memberSchema) ?? {} }, [...this.unused]);
      return { name, memberSchema, claim: (best?.score ?? 0) + (wanted.has(name) ? 0.5 : 0) };
    });
    const values = new Map<string, Json>();
    // The parameter with the strongest claim on a mention chooses first.
    for (const { name, memberSchema } of members.toSorted((a, b) => b.claim - a.claim)) {
      const optional = !wanted.has(name);
      if (optional && !this.prompt) continue;
      const value = this.valueFor(memberSchema, { name, path: [...place.path, name], optional, open: place.open });
      if (value !== undefined) values.set(name, value);
      else if (!optional) return undefined;
    }
    return Object.fromEntries(names.filter((name) => values.has(name)).map((name) => [name, values.get(name)]));
  }

  private *arrays(schema: JsonObject, place: Place): Generator<Json[]> {
    const prefix = asArray(schema.prefixItems);
    const minItems = numberAt(schema, 'minItems') ?? 0;
    const maxItems = numberAt(schema, 'maxItems') ?? Number.POSITIVE_INFINITY;
    const itemSchema = { allOf: [schema.items ?? true, schema.contains ?? true] };
    const [best] = rankMentions({ name: place.name, schema: asObject(schema.items) ?? {} }, [...this.unused]);
    const listed = best ? listFrom(best.mention, this.mentions, this.prompt).length : 1;
    const stated = asArray(asObject(schema.items)?.enum).filter((choice) => this.says(choice)).length;
    const length = Math.min(maxItems, Math.max(minItems, prefix.length || Math.max(listed, stated)));

    const items: Json[] = [];
    while (items.length < length) {
      const index = items.length;
      const at = { ...place, path: [...place.path, index], optional: place.optional && index === 0 };
      const own = prefix[index] ?? (schema.contains ? itemSchema : schema.items);
      const repeated = (): Json | undefined => (index < minItems ? this.valueFor(own, at) : undefined);
      const item = this.valueFor(own, at, index < MAX_DISTINCT_ITEMS ? items : []) ?? repeated();
      if (item === undefined) break;
      items.push(item);
    }
    if (items.length > 0) yield items;
    if (!place.optional && minItems === 0) yield [];
  }

  private says(choice: Json | undefined): boolean {
    const phrase = phraseOf(asString(choice) ?? '');
    return termsOf(phrase).length > 0 && this.stems.includes(phrase);
  }

  /** Whether the prompt names the constant that tells this branch of a union from the others. */
  private namesTagOf(variant: JsonObject): boolean {
    return entriesOf(variant.properties).some(([, member]) => this.says(asObject(member)?.const));
  }
}

/** A text as its stems between spaces, so that `includes` finds whole words. */
function phraseOf(text: string): string {
  return ` ${wordsOf(text).map(stemOf).join(' ')} `;
}

function readAs({ value }: Mention, schema: JsonObject): Json | undefined {
  if (schema.type === 'string') return inFormat(value, schema);
  const number = Number(value);
  return (schema.type === 'integer' ? Number.isInteger(number) : Number.isFinite(number)) ? number : undefined;
}
