import { asString, isArray, isInteger, type Json, type JsonObject } from '../../document/json';
import { type Names, pascalCase } from '../names';
import type { ArrayForm, Definition, InputShape, LimitKeyword, ObjectForm, Shape } from '../shape/forms';
import { bracketed, indented, literal, token } from '../syntax';
import type { Imports } from './imports';
import { compiledPattern, suitsPython } from './pattern';
import { isIdentifier, PYTHON } from './syntax';

const ARGUMENTS: Readonly<Record<LimitKeyword, string>> = {
  minLength: 'min_length',
  maxLength: 'max_length',
  minItems: 'min_length',
  maxItems: 'max_length',
  minimum: 'ge',
  maximum: 'le',
  exclusiveMinimum: 'gt',
  exclusiveMaximum: 'lt',
  multipleOf: 'multiple_of',
};
/** Pydantic's plain `int`, `float` and `bool` would also take "5" and "yes". */
const STRICT_TYPES = { integer: 'StrictInt', number: 'StrictFloat', boolean: 'StrictBool' } as const;
const UNION_WIDTH = 72;

/** Writes the Python types of one tool. `hint` is what to call a class if a type turns out to need one. */
export class AnnotationWriter {
  /** The classes and aliases so far, each after those it uses. */
  readonly declarations: string[] = [];
  readonly differences: string[];
  private readonly definitionNames: ReadonlyMap<Definition, string>;
  private readonly declared = new Set<Definition>();

  constructor(
    private readonly toolName: string,
    input: InputShape,
    private readonly names: Names,
    private readonly imports: Imports,
  ) {
    this.differences = [...input.differences];
    this.definitionNames = new Map(input.definitions.map((each) => [each, this.className(each.name)]));
    for (const [definition, name] of this.definitionNames) {
      this.declare(name, definition);
      this.declared.add(definition);
    }
  }

  /** The type of a shape, with its limits and notes in a `Field`. */
  annotation(shape: Shape, hint: string): string {
    const type = this.type(shape, hint);
    const { checked, unchecked } = this.limits(shape);
    const { description, title, examples, ...others } = shape.notes;
    const extra = { ...others, ...unchecked, ...(!isArray(examples) && { examples }) };
    // Pydantic makes the same title from the key.
    const ownTitle =
      asString(title)?.toLowerCase() === hint.replaceAll('_', ' ').toLowerCase() ? undefined : asString(title);
    const given: JsonObject = {
      description: asString(description),
      title: ownTitle,
      examples: isArray(examples) ? examples : undefined,
      json_schema_extra: Object.values(extra).some((value) => value !== undefined) ? extra : undefined,
    };
    const notes = Object.entries(given).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${literal(PYTHON, value)}`,
    );
    return this.annotated(type, [...notes, ...checked]);
  }

  annotated(type: string, field: readonly string[]): string {
    if (field.length === 0) return type;
    const call = bracketed(PYTHON, `${this.imports.use('Field')}(`, field, ')');
    return bracketed(PYTHON, `${this.imports.use('Annotated')}[`, [type, call], ']');
  }

  private className(hint: string): string {
    return this.names.claim(pascalCase(`${this.toolName} ${hint}`));
  }

  private declare(name: string, { name: hint, shape }: Definition): void {
    const { title: _, ...notes } = shape.notes;
    if (shape.kind === 'object' && shape.fields.length > 0 && Object.keys(notes).length === 0) {
      this.typedDict(name, shape);
      return;
    }
    const target = this.annotation({ ...shape, notes }, `${hint} value`);
    this.declarations.push(
      bracketed(PYTHON, `${name} = ${this.imports.use('TypeAliasType')}(`, [PYTHON.quote(name), target], ')'),
    );
  }

  private type(shape: Shape, hint: string): string {
    switch (shape.kind) {
      case 'never':
        return this.differ('A schema that allows nothing accepts anything.', 'object');
      case 'any':
        return 'object';
      case 'null':
        return 'None';
      case 'string':
        return 'str';
      case 'boolean':
      case 'number':
      case 'integer':
        return this.imports.use(STRICT_TYPES[shape.kind]);
      case 'literal':
        return this.literal(shape.values);
      case 'array':
        return this.array(shape, hint);
      case 'object':
        return this.object(shape, hint);
      case 'union':
        return this.union(shape.members, shape.exclusive, hint);
      case 'reference': {
        const name = this.definitionNames.get(shape.definition) ?? 'object';
        return this.declared.has(shape.definition) ? name : PYTHON.quote(name);
      }
    }
  }

  /** A shape's limits as arguments of `Field`, and as keywords those that Pydantic cannot check. */
  private limits(shape: Shape): { checked: string[]; unchecked: JsonObject } {
    const checked: string[] = [];
    const unchecked: Record<string, Json> = {};
    const isLimited = 'limits' in shape && !(shape.kind === 'array' && isTuple(shape));
    for (const [keyword, limit] of isLimited ? shape.limits : []) {
      if (shape.kind === 'number' || isInteger(limit)) {
        checked.push(`${ARGUMENTS[keyword]}=${shape.kind === 'number' ? limit : BigInt(limit)}`);
      } else {
        unchecked[keyword] = limit;
        this.differences.push('A fraction as the limit of an integer is sent to Claude, but not checked.');
      }
    }
    if (shape.kind === 'string' && shape.pattern !== undefined) {
      if (suitsPython(shape.pattern)) {
        this.imports.use('re');
        checked.push(`pattern=${compiledPattern(shape.pattern)}`);
      } else {
        unchecked.pattern = shape.pattern;
        this.differences.push('A pattern that Python cannot read is sent to Claude, but not checked.');
      }
    }
    return { checked, unchecked };
  }

  private literal(values: readonly Json[]): string {
    if (values.some((value) => [0, 1, true, false].some((alike) => alike === value))) {
      this.differences.push('Among fixed choices, Pydantic takes true for 1 and false for 0, and the reverse.');
    }
    const tokens = values.map((value) => token(PYTHON, value));
    return bracketed(PYTHON, `${this.imports.use('Literal')}[`, tokens, ']');
  }

  private array(form: ArrayForm, hint: string): string {
    if (form.prefix.length === 0) return `list[${this.annotation(form.items, `${hint} item`)}]`;
    if (!isTuple(form)) {
      return this.differ('The items of a tuple whose length varies are neither described nor checked.', 'list[object]');
    }
    const slots = form.prefix.map((slot) => this.annotation(slot, `${hint} item`));
    return bracketed(PYTHON, 'tuple[', slots, ']');
  }

  private object(form: ObjectForm, hint: string): string {
    if (form.fields.length === 0 && form.rest.kind !== 'never') {
      return `dict[str, ${this.annotation(form.rest, `${hint} value`)}]`;
    }
    return this.typedDict(this.className(hint), form);
  }

  private typedDict(name: string, { fields, rest }: ObjectForm): string {
    const typedDict = this.imports.use('TypedDict');
    const members = fields.map(({ key, shape, required }) => {
      const annotation = this.annotation(shape, key);
      return { key, type: required ? annotation : `${this.imports.use('NotRequired')}[${annotation}]` };
    });
    const others = rest.kind === 'never' ? 'closed=True' : `extra_items=${this.annotation(rest, 'value')}`;
    if (members.every(({ key }) => isIdentifier(key))) {
      const body = members.map(({ key, type }) => `${key}: ${type}`).join('\n') || 'pass';
      this.declarations.push(`class ${name}(${typedDict}, ${others}):\n${indented(body, PYTHON.indent)}`);
    } else {
      const entries = members.map(({ key, type }) => `${PYTHON.quote(key)}: ${type}`);
      const given = [PYTHON.quote(name), bracketed(PYTHON, '{', entries, '}'), others];
      this.declarations.push(bracketed(PYTHON, `${name} = ${typedDict}(`, given, ')'));
    }
    return name;
  }

  private union(members: readonly Shape[], exclusive: boolean, hint: string): string {
    if (exclusive) {
      this.differences.push('oneOf becomes a union, which also accepts a value that fits several branches.');
    }
    const types = [...new Set(members.map((member) => this.annotation(member, branchHint(member, hint))))];
    const line = types.join(' | ');
    // A name in quotes is only text until Pydantic reads it, and text has no `|`.
    const isPlain = !types.some((type) => type.startsWith('"')) && (line.length <= UNION_WIDTH || types.length === 2);
    return isPlain ? line : bracketed(PYTHON, `${this.imports.use('Union')}[`, types, ']');
  }

  private differ(difference: string, type: string): string {
    this.differences.push(difference);
    return type;
  }
}

function isTuple({ prefix, items, limits }: ArrayForm): boolean {
  return prefix.length > 0 && items.kind === 'never' && limits.get('minItems') === prefix.length;
}

/** A branch that has a tag, such as `type: "circle"`, is named after it. */
function branchHint(branch: Shape, hint: string): string {
  const shapes = branch.kind === 'object' ? branch.fields.map(({ shape }) => shape) : [];
  const [tag] = shapes.flatMap((shape) => (shape.kind === 'literal' && shape.values.length === 1 ? shape.values : []));
  return typeof tag === 'string' ? `${tag} ${hint}` : hint;
}
