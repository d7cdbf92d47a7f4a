import type { Json } from '../../document/json';
import { type Names, pascalCase } from '../names';
import type { ArrayForm, Definition, ObjectForm, Shape } from '../shape/forms';
import { readInputShape } from '../shape/read';
import { indented, token } from '../syntax';
import { docComment, propertyName, TYPESCRIPT } from './syntax';

const UNION_WIDTH = 80;

/** The declarations of a schema's type, after those that it refers to. */
export function typesFor(toolName: string, typeName: string, schema: Json | undefined, names: Names): string[] {
  const { root, definitions } = readInputShape(schema);
  const types = new TypeWriter(toolName, definitions, names);
  return [...types.definitions(), types.declaration(typeName, root)];
}

/** Writes the TypeScript types of one tool. */
export class TypeWriter {
  private readonly definitionNames: ReadonlyMap<Definition, string>;

  constructor(toolName: string, definitions: readonly Definition[], names: Names) {
    this.definitionNames = new Map(
      definitions.map((each) => [each, names.claim(pascalCase(`${toolName} ${each.name}`))]),
    );
  }

  nameOf(definition: Definition): string {
    return this.definitionNames.get(definition) ?? 'unknown';
  }

  definitions(): string[] {
    return [...this.definitionNames].map(([{ shape }, name]) => this.declaration(name, shape));
  }

  declaration(name: string, shape: Shape): string {
    const comment = docComment(shape.notes.description);
    if (shape.kind === 'object' && shape.fields.length > 0) {
      return `${comment}export interface ${name} ${this.object(shape)}`;
    }
    return `${comment}export type ${name} =${this.afterSign(shape)};`;
  }

  /** A type where it follows `:` or `=`. A long union gets a line for each member. */
  private afterSign(shape: Shape): string {
    const members = this.members(shape);
    const line = members.join(' | ');
    const isLong = members.length > 2 && line.length > UNION_WIDTH;
    if (!isLong) return ` ${line}`;
    return members.map((member) => `\n  | ${indented(member, '    ').trimStart()}`).join('');
  }

  private type(shape: Shape): string {
    return this.members(shape).join(' | ');
  }

  private members(shape: Shape): string[] {
    switch (shape.kind) {
      case 'any':
        return ['unknown'];
      case 'integer':
        return ['number'];
      case 'literal':
        return shape.values.map((value) => token(TYPESCRIPT, value));
      case 'union':
        return [...new Set(shape.members.flatMap((member) => this.members(member)))];
      case 'array':
        return [this.array(shape)];
      case 'object':
        return [this.object(shape)];
      case 'reference':
        return [this.nameOf(shape.definition)];
      default:
        return [shape.kind];
    }
  }

  private array({ prefix, items, limits }: ArrayForm): string {
    const item = this.type(items);
    const list = /^\w+(\[\])*$/.test(item) ? `${item}[]` : `Array<${item}>`;
    if (prefix.length === 0) return list;
    const slots = prefix.map((slot, index) => {
      const type = this.type(slot);
      if (index < (limits.get('minItems') ?? 0)) return type;
      return /^\w+$/.test(type) ? `${type}?` : `(${type})?`;
    });
    return `[${[...slots, ...(items.kind === 'never' ? [] : [`...${list}`])].join(', ')}]`;
  }

  private object({ fields, rest }: ObjectForm): string {
    if (fields.length === 0) {
      const value = this.type(rest);
      // Unlike Record, an index signature may mention the type that it is part of.
      return /^[a-z]+$/.test(value) ? `Record<string, ${value}>` : `{ [key: string]: ${value} }`;
    }
    const members = fields.map(
      ({ key, shape, required }) =>
        `${docComment(shape.notes.description)}${propertyName(key)}${required ? '' : '?'}:${this.afterSign(shape)};`,
    );
    if (rest.kind !== 'any' && rest.kind !== 'never') members.push('[key: string]: unknown;');
    return `{\n${indented(members.join('\n'), TYPESCRIPT.indent)}\n}`;
  }
}
