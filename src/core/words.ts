export function formatCount(count: number): string {
  // Not toLocaleString: its first call loads locale data, which the command would pay for on every run.
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 tool", "1,200 tools". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

const NAMES_SHOWN = 4;
const LONGEST_NAME_SHOWN = 64;

/** "a, b, c, d and 3 others". */
export function nameList(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, NAMES_SHOWN).map((name) => name.slice(0, LONGEST_NAME_SHOWN));
  const others = distinct.length - shown.length;
  return listOf(others > 0 ? [...shown, plural(others, 'other')] : shown);
}

/** `name`, or else the first of `name_2`, `name_3`… that is free. */
export function uniqueName(name: string, isTaken: (candidate: string) => boolean, separator = '_'): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${name}${separator}${count}`;
  return candidate;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
