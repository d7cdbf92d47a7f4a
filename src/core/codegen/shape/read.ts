import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isArray,
  isInteger,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../../document/json';
import { writtenEntries } from '../../document/spelling';
import { allowsType } from '../../schema/merge';
import { refPath, resolveRef } from '../../schema/refs';
import { schemaNodes, typesOf } from '../../schema/walk';
import { flattenerFor } from './flatten';
import {
  ANY,
  type Definition,
  type Form,
  type InputShape,
  LIMITS_BY_TYPE,
  type LimitKeyword,
  type Limits,
  mayOverlap,
  NEVER,
  type ObjectForm,
  type Shape,
} from './forms';
import { canPassOn, impliedType, isConstraint, isIdle, keywordsOfType } from './keywords';

const MAX_DEPTH = 300;
/** Constraints beside a union are read once for each branch, which nesting could double without end. */
const MAX_REREADS = 10_000;
const MAX_COMPARED_BRANCHES = 100;

/** A form, and the keywords that it accounts for. */
type Reading<Own extends Form = Form> = readonly [form: Own, used: readonly string[]];

export function readInputShape(schema: Json | undefined): InputShape {
  const reader = new ShapeReader(asObject(schema) ?? {});
  const root = reader.readRoot();
  return { root, definitions: reader.finished, differences: [...reader.differences] };
}

class ShapeReader {
  readonly finished: Definition[] = [];
  readonly differences = new Set<string>();
  private readonly definitions = new Map<Json, Definition>();
  private readonly unfinished = new Set<Definition>();
  private readonly flatten: (schema: JsonObject) => JsonObject;
  /** The definitions entered since the last step into an object or an array. A loop among them describes nothing. */
  private unguarded = new Set<Definition>();
  private depth = 0;
  private readsLeft: number;

  constructor(private readonly root: JsonObject) {
    this.flatten = flattenerFor(root);
    this.readsLeft = schemaNodes(root).length + MAX_REREADS;
  }

  /** The API wants an object at the root, and so do both SDKs' helpers. */
  readRoot(): Shape & ObjectForm {
    const schema = this.flatten({ ...this.root, type: 'object' });
    return this.withNotes(schema, this.object(schema));
  }

  private read(given: Json | undefined): Shape {
    if (!isObject(given)) return given === false ? NEVER : ANY;
    if (this.depth >= MAX_DEPTH || --this.readsLeft < 0) {
      return this.differ('The schema expands too far to follow, so its innermost parts accept anything.', ANY);
    }
    this.depth++;
    const schema = this.flatten(given);
    const shape = this.withNotes(schema, this.formOf(schema));
    this.depth--;
    return shape;
  }

  private readInside(schema: Json | undefined): Shape {
    const outer = this.unguarded;
    this.unguarded = new Set();
    const shape = this.read(schema);
    this.unguarded = outer;
    return shape;
  }

  private formOf(schema: JsonObject): Reading {
    const choices = schema.const === undefined ? schema.enum : [schema.const];
    if (isArray(choices) && choices.every((choice) => choice === null || typeof choice !== 'object')) {
      const values = [...new Set(choices)].filter((value) => allowsType(schema, scalarTypeOf(value)));
      return [values.length > 0 ? { kind: 'literal', values } : NEVER, ['type', 'const' in schema ? 'const' : 'enum']];
    }
    const target = resolveRef(this.root, schema.$ref);
    if (target !== undefined) {
      const agreeing = Object.keys(schema).filter(
        (keyword) => isConstraint(keyword) && schema[keyword] === valueAt(target, [keyword]),
      );
      return [this.reference(schema.$ref, target), ['$ref', ...agreeing]];
    }
    const combinator = ['anyOf', 'oneOf'].find((keyword) => asArray(schema[keyword]).length > 0);
    if (combinator && !schema.properties && !schema.items) return this.union(schema, combinator);

    if (schema.type === undefined) {
      const implied = impliedType(schema);
      if (!implied) return [ANY, []];
      return this.differ(
        `A schema with ${implied} keywords and no type now accepts only that type.`,
        this.typed(schema, implied),
      );
    }
    const readings = [...new Set(typesOf(schema))].map((type) => this.typed(schema, type));
    const members = readings.map(([form]) => ({ ...form, notes: {} }));
    return [unionOf(members, false), ['type', ...readings.flatMap(([, used]) => used)]];
  }

  private typed(schema: JsonObject, type: string): Reading {
    switch (type) {
      case 'null':
      case 'boolean':
        return [{ kind: type }, []];
      case 'string': {
        const limits = limitsOf(schema, LIMITS_BY_TYPE.string);
        return [{ kind: type, limits, pattern: asString(schema.pattern) }, [...limits.keys(), 'pattern']];
      }
      case 'number':
      case 'integer': {
        const limits = limitsOf(schema, LIMITS_BY_TYPE.number);
        return [{ kind: type, limits }, [...limits.keys()]];
      }
      case 'array':
        return this.array(schema);
      case 'object':
        return this.object(schema);
      default:
        return this.differ('A type that JSON Schema does not have accepts anything.', [ANY, []]);
    }
  }

  private array(schema: JsonObject): Reading {
    const limits = limitsOf(schema, LIMITS_BY_TYPE.array);
    const prefix = asArray(schema.prefixItems).map((item) => this.readInside(item));
    const isFull = prefix.length > 0 && limits.get('maxItems') === prefix.length;
    const items = isFull ? NEVER : this.readInside(schema.items);
    return [
      { kind: 'array', prefix, items, limits },
      [...limits.keys(), 'prefixItems', ...(isArray(schema.items) ? [] : ['items'])],
    ];
  }

  private object(schema: JsonObject): Reading<ObjectForm> {
    // Which keys count as undeclared depends on these, and no type can follow them.
    const isIntricate = ['patternProperties', 'allOf', 'anyOf', 'oneOf', 'if', '$ref'].some(
      (keyword) => keyword in schema,
    );
    const restKeyword =
      'additionalProperties' in schema || isIntricate ? 'additionalProperties' : 'unevaluatedProperties';
    const readRest = (): Shape => (schema.patternProperties ? ANY : this.readInside(schema[restKeyword]));
    const rest = readRest();
    const required = new Set(asArray(schema.required).filter((key) => typeof key === 'string'));
    const fields = writtenEntries(schema.properties).map(([key, property]) => ({
      key,
      shape: this.readInside(property),
      required: required.has(key),
    }));
    for (const key of required) {
      if (valueAt(schema.properties, [key]) === undefined) fields.push({ key, shape: readRest(), required: true });
    }
    return [
      { kind: 'object', fields, rest },
      ['type', 'properties', 'required', ...(schema.patternProperties ? [] : [restKeyword])],
    ];
  }

  /** Constraints beside a union apply to each of its branches. */
  private union(schema: JsonObject, combinator: string): Reading {
    const constraints = Object.keys(schema).filter(isConstraint);
    const shared = entriesOf(schema).filter(([keyword]) => keyword !== combinator && isConstraint(keyword));
    const members = asArray(schema[combinator]).map((branch) =>
      this.read(
        shared.length > 0 ? { ...Object.fromEntries(shared), allOf: [branch, ...asArray(schema.allOf)] } : branch,
      ),
    );
    const mayClash =
      members.length > MAX_COMPARED_BRANCHES ||
      members.some((member, index) => members.slice(index + 1).some((other) => mayOverlap(member, other)));
    return [unionOf(members, combinator === 'oneOf' && mayClash), constraints];
  }

  private reference(ref: Json | undefined, target: Json): Form {
    const known = this.definitions.get(target);
    if (known && this.unguarded.has(known)) {
      return this.differ('A reference that leads only back to itself accepts anything.', ANY);
    }
    if (known) {
      known.recursive ||= this.unfinished.has(known);
      return { kind: 'reference', definition: known };
    }
    const definition: Definition = { name: String(refPath(ref)?.at(-1) ?? 'root'), shape: ANY, recursive: false };
    this.definitions.set(target, definition);
    this.unfinished.add(definition);
    this.unguarded.add(definition);
    definition.shape = this.read(target);
    this.unguarded.delete(definition);
    this.unfinished.delete(definition);
    this.finished.push(definition);
    return { kind: 'reference', definition };
  }

  private withNotes<Own extends Form>(schema: JsonObject, [form, used]: Reading<Own>): Own & { notes: JsonObject } {
    const types = typesOf(schema);
    const notes: Record<string, Json> = {};
    for (const [keyword, value] of entriesOf(schema)) {
      if (used.includes(keyword) || isIdle(keyword, value)) continue;
      const isForOtherType =
        types.length > 0 &&
        impliedType({ [keyword]: value }) &&
        !types.some((type) => keywordsOfType(type).includes(keyword));
      if (isForOtherType) continue;
      if (canPassOn(keyword, value)) {
        notes[keyword] = value;
        if (isConstraint(keyword)) {
          this.differences.add(`${keyword} is sent to Claude, but input is not checked against it.`);
        }
      } else {
        this.differences.add(`${isConstraint(keyword) ? keyword : 'An annotation that holds $ref'} is left out.`);
      }
    }
    return { ...form, notes: { ...('notes' in form && asObject(form.notes)), ...notes } };
  }

  private differ<Result>(difference: string, result: Result): Result {
    this.differences.add(difference);
    return result;
  }
}

function unionOf(branches: readonly Shape[], exclusive: boolean): Form {
  const members = branches.filter(({ kind }) => kind !== 'never');
  return members.length > 1 ? { kind: 'union', members, exclusive } : (members[0] ?? NEVER);
}

function limitsOf(schema: JsonObject, keywords: readonly LimitKeyword[]): Limits {
  const limits = new Map<LimitKeyword, number | bigint>();
  for (const keyword of keywords) {
    const value = schema[keyword];
    if (isNumeric(value) && Number.isFinite(Number(value))) limits.set(keyword, value);
  }
  return limits;
}

function scalarTypeOf(value: Json): string {
  if (value === null) return 'null';
  return isInteger(value) ? 'integer' : typeof value;
}
