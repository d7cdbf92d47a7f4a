import type { Json } from './json';

export type Scalar = Exclude<Json, object>;

/** How a syntax spells keys and scalars. `quote` is the one that the author uses nearby, and is empty for none. */
export interface Notation {
  key(key: string, quote: string): string;
  scalar(value: Scalar, quote: string): string;
  /** A list or an object that is laid out by indentation, for a syntax that has those. */
  block?(value: Json, keepsLines: boolean): string;
}

function literal(value: Scalar, quote = '"'): string {
  if (typeof value !== 'string') return String(value);
  const doubled = JSON.stringify(value);
  if (quote !== "'") return doubled;
  const requoted = (part: string): string => (part === '\\"' ? '"' : part === "'" ? "\\'" : part);
  return `'${doubled.slice(1, -1).replace(/\\.|'/g, requoted)}'`;
}

export const JSON_NOTATION: Notation = { key: (key) => literal(key), scalar: (value) => literal(value) };

export const JAVASCRIPT: Notation = {
  key(key, quote) {
    // Written plainly, it would set the prototype.
    if (key === '__proto__') return `[${literal(key, quote)}]`;
    return !quote && /^[a-z_$][\w$]*$/i.test(key) ? key : literal(key, quote || "'");
  },
  scalar: literal,
};

export const PYTHON: Notation = {
  key: literal,
  scalar(value, quote) {
    if (typeof value === 'boolean') return value ? 'True' : 'False';
    return value === null ? 'None' : literal(value, quote);
  },
};
