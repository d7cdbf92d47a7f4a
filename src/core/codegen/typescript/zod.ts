import { camelCase, Names } from '../names';
import type { ArrayForm, Definition, InputShape, LimitKeyword, Limits, ObjectForm, Shape } from '../shape/forms';
import { bracketed, literal, stacked, token } from '../syntax';
import { membersOf, regExpOf, TYPESCRIPT } from './syntax';
import { TypeWriter } from './types';

const METHODS: Readonly<Record<LimitKeyword, string>> = {
  minLength: 'min',
  maxLength: 'max',
  minItems: 'min',
  maxItems: 'max',
  minimum: 'min',
  maximum: 'max',
  exclusiveMinimum: 'gt',
  exclusiveMaximum: 'lt',
  multipleOf: 'multipleOf',
};
const CONTAINERS: ReadonlySet<Shape['kind']> = new Set(['array', 'object', 'union', 'reference']);

/** Declarations that a program needs only if its schemas use them. */
export const ZOD_HELPERS = {
  integer: `/** z.int() would add the bounds of a safe integer to every schema, which strict tools cannot have. */
const integer = () => z.number().refine(Number.isInteger, "Expected an integer").meta({ type: "integer" });`,
  docs: `// On a schema that holds others, .describe() makes a copy, and the SDK then moves everything the two
// share into $defs. Registering the description makes no copy.
const docs = z.globalRegistry;`,
};
export type ZodHelper = keyof typeof ZOD_HELPERS;

/** Writes the Zod schemas of one tool. */
export class ZodWriter {
  readonly helpers = new Set<ZodHelper>();
  readonly differences: string[];
  private readonly constants: ReadonlyMap<Definition, string>;
  private readonly declared = new Set<Definition>();

  constructor(
    private readonly toolName: string,
    private readonly input: InputShape,
    private readonly names: Names,
  ) {
    this.differences = [...input.differences];
    this.constants = new Map(
      input.definitions.map((each) => [each, names.claim(camelCase(`${toolName} ${each.name} schema`))]),
    );
  }

  definitions(): string[] {
    const { definitions } = this.input;
    // TypeScript cannot infer the type of a schema that mentions itself.
    const types = definitions.some(({ recursive }) => recursive)
      ? new TypeWriter(this.toolName, definitions, this.names)
      : undefined;
    const ids = new Names([]);
    const constants = definitions.map((definition) => {
      const isUsableId = /^\w[\w.-]*$/.test(definition.name) && !isInherited(definition.name);
      const id = ids.claim(isUsableId ? definition.name : 'definition');
      const schema = this.schema({ ...definition.shape, notes: { id, ...definition.shape.notes } });
      this.declared.add(definition);
      const annotation = definition.recursive ? `: z.ZodType<${types?.nameOf(definition)}>` : '';
      return `const ${this.constants.get(definition)}${annotation} = ${schema};`;
    });
    return [...(types?.definitions() ?? []), ...constants];
  }

  /** `extra` is code for further members of its metadata. */
  schema(shape: Shape, extra?: string): string {
    const base = this.base(shape);
    const members = membersOf(shape.notes).concat(extra ?? []);
    if (members.length === 0) return base;
    const metadata = bracketed(TYPESCRIPT, '{', members, '}');
    if (CONTAINERS.has(shape.kind)) {
      this.helpers.add('docs');
      return `${base}.register(docs, ${metadata})`;
    }
    const { description } = shape.notes;
    if (members.length > 1 || typeof description !== 'string') return `${base}.meta(${metadata})`;
    return base + bracketed(TYPESCRIPT, '.describe(', [literal(TYPESCRIPT, description)], ')');
  }

  private base(shape: Shape): string {
    switch (shape.kind) {
      case 'any':
        return 'z.unknown()';
      case 'string':
        return `z.string()${checks(shape.limits)}${this.regex(shape.pattern)}`;
      case 'number':
        return `z.number()${checks(shape.limits)}`;
      case 'integer':
        this.helpers.add('integer');
        return `integer()${checks(shape.limits)}`;
      case 'literal': {
        const values = shape.values.map((value) => token(TYPESCRIPT, value));
        if (values.length === 1) return `z.literal(${values[0]})`;
        const isText = shape.values.every((value) => typeof value === 'string');
        return bracketed(TYPESCRIPT, isText ? 'z.enum([' : 'z.literal([', values, '])');
      }
      case 'array':
        return this.array(shape);
      case 'object':
        return this.object(shape);
      case 'union':
        return this.union(shape.members, shape.exclusive);
      case 'reference': {
        const constant = this.constants.get(shape.definition);
        // Notes on the shared schema itself would show everywhere that it is used.
        const isPlain = this.declared.has(shape.definition) && Object.keys(shape.notes).length === 0;
        return isPlain ? `${constant}` : `z.lazy(() => ${constant})`;
      }
      default:
        return `z.${shape.kind}()`;
    }
  }

  private regex(pattern: string | undefined): string {
    if (pattern === undefined) return '';
    const compiled = regExpOf(pattern);
    if (!compiled) {
      this.differences.push('A pattern that is not a regular expression is left out.');
      return '';
    }
    // tsc refuses some literals that are valid outside Unicode mode.
    if (compiled.unicode && /^[ -~]+$/.test(pattern)) return `.regex(${String(compiled)})`;
    return `.regex(new RegExp(${TYPESCRIPT.quote(pattern)}${compiled.unicode ? ', "u"' : ''}))`;
  }

  private array({ prefix, items, limits }: ArrayForm): string {
    if (prefix.length === 0) return `z.array(${this.schema(items)})${checks(limits)}`;
    const least = limits.get('minItems') ?? 0;
    const slots = prefix.map((slot, index) => this.schema(slot) + (index < least ? '' : '.optional()'));
    const close = items.kind === 'never' ? '])' : `], ${this.schema(items)})`;
    const tuple = bracketed(TYPESCRIPT, 'z.tuple([', slots, close);
    const beyond = [...limits].filter(([keyword, limit]) =>
      keyword === 'minItems' ? limit > prefix.length : limit !== prefix.length,
    );
    return tuple + beyond.map(([keyword, limit]) => `.check(z.${METHODS[keyword]}Length(${limit}))`).join('');
  }

  private object({ fields, rest }: ObjectForm): string {
    const isOpen = rest.kind === 'any';
    if (fields.length === 0 && !isOpen && rest.kind !== 'never') return `z.record(z.string(), ${this.schema(rest)})`;
    if (fields.some(({ key }) => isInherited(key))) {
      this.differences.push(
        'Zod does not check a parameter named after a member of every object, such as constructor, as the schema says.',
      );
    }
    const members = fields.map(
      ({ key, shape, required }) => `${TYPESCRIPT.key(key)}: ${this.schema(shape)}${required ? '' : '.optional()'}`,
    );
    const shape =
      members.length > 1 ? stacked(TYPESCRIPT, '{', members, '}') : bracketed(TYPESCRIPT, '{', members, '}');
    if (isOpen) return `z.looseObject(${shape})`;
    return rest.kind === 'never' ? `z.strictObject(${shape})` : `z.object(${shape}).catchall(${this.schema(rest)})`;
  }

  private union(members: readonly Shape[], exclusive: boolean): string {
    const others = members.filter(({ kind, notes }) => exclusive || kind !== 'null' || Object.keys(notes).length > 0);
    const schemas = others.map((member) => this.schema(member));
    const union =
      schemas.length === 1 ? schemas[0] : bracketed(TYPESCRIPT, exclusive ? 'z.xor([' : 'z.union([', schemas, '])');
    return `${union}${others.length < members.length ? '.nullable()' : ''}`;
  }
}

/** Zod looks keys up on plain objects, where one such as `constructor` is always found. */
function isInherited(key: string): boolean {
  return key in Object.prototype;
}

function checks(limits: Limits): string {
  return [...limits].map(([keyword, limit]) => `.${METHODS[keyword]}(${limit})`).join('');
}
