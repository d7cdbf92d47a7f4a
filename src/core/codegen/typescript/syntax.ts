import { attempt } from '../../attempt';
import { entriesOf, type Json, type JsonObject } from '../../document/json';
import { spellingOf } from '../../document/spelling';
import { compilePattern } from '../../schema/pattern';
import { Names } from '../names';
import { entry, escapeInvisible, INVISIBLE, literal, type Syntax, wrap } from '../syntax';

const KEYWORDS = `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`;
/** Globals, and the names that the generated programs declare for themselves. */
const IN_USE = `Ajv2020 Anthropic Array CallToolResult Error JSON MAX_TURNS Number Promise ProtocolError
  ProtocolErrorCode Record RegExp Server String Tool ajv answer betaZodTool block checked client console docs exports
  input integer main module require runTool tools z`;

const ROUNDS = 'JavaScript rounds a number that has this many digits.';

function quote(text: string): string {
  return escapeInvisible(JSON.stringify(text));
}

export function propertyName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quote(name);
}

export const TYPESCRIPT: Syntax = {
  indent: '  ',
  padding: ' ',
  constant: String,
  quote,
  // Written plainly, this key would set the object's prototype.
  key: (name) => (name === '__proto__' ? '["__proto__"]' : propertyName(name)),
  concatenate: (parts) => parts.join(' +\n'),
};

/** An object's members, to go between braces with others. */
export function membersOf(object: JsonObject): string[] {
  return entriesOf(object).map(([key, value]) => entry(TYPESCRIPT, key, literal(TYPESCRIPT, value)));
}

export function newScope(): Names {
  return new Names(`${KEYWORDS} ${IN_USE}`.split(/\s+/));
}

/** A documentation comment and its line break, or nothing. No text can end it early. */
export function docComment(text: Json | undefined): string {
  if (typeof text !== 'string' || !text.trim()) return '';
  const safe = text.trim().replace(INVISIBLE, ' ').replaceAll('*/', '*\\/').replaceAll('@ts-', '\\@ts-');
  const rows = safe.split('\n').flatMap(wrap);
  if (rows.length === 1) return `/** ${safe} */\n`;
  return `/**\n${rows.map((row) => ` * ${row}`.trimEnd()).join('\n')}\n */\n`;
}

/** A schema's pattern, compiled but never run, or nothing if it is not one. */
export function regExpOf(pattern: string): RegExp | undefined {
  return attempt(() => compilePattern(pattern));
}

/** What becomes of a value when JavaScript reads it as a literal. */
export function javaScriptLosses(value: Json): string[] {
  if (typeof value === 'bigint') return isRounded(String(value)) ? [ROUNDS] : [];
  if (typeof value !== 'object' || value === null) return [];
  const { numbers, keyOrder } = spellingOf(value) ?? {};
  const losses = (Array.isArray(value) ? value : entriesOf(value).map(([, item]) => item)).flatMap(javaScriptLosses);
  if ([...(numbers?.values() ?? [])].some(isRounded)) losses.push(ROUNDS);
  if (keyOrder && keyOrder.join() !== Object.keys(value).join()) {
    losses.push('JavaScript moves keys that are numbers to the front.');
  }
  return losses;
}

function isRounded(written: string): boolean {
  const digitsOf = (number: string): string => number.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
  return digitsOf(written) !== digitsOf(String(Number(written)));
}
