/** A place as an error names it. */
export interface NamedPlace {
  /** `tools`, `messages` or a setting. */
  readonly field: string;
  /** From 0, whichever way the host counts. */
  readonly index?: number;
  readonly steps: readonly string[];
}

/** Errors are short. Only the two ends of a long log are read, so that no pattern runs long on it. */
const LONGEST = 20_000;
const QUOTED_MESSAGE = /\bmessage["']?\s*[:=]\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/gi;
/** A frame of Node's, Java's or Python's, the last with the lines of code that it quotes. */
const STACK_FRAME = /^[ \t]+(?:at .*|File ".*", line \d+.*(?:\n {4}.*)*)$/gm;

/**
 * The texts that may be the API's own words, the likeliest first: quoted messages, however deep, then all of it, then
 * all of it on one line, since a terminal wraps a sentence anywhere.
 */
export function wordingsIn(pasted: string): string[] {
  const ends = pasted.length > 2 * LONGEST ? `${pasted.slice(0, LONGEST)}\n${pasted.slice(-LONGEST)}` : pasted;
  const text = ends.replaceAll('\r', '').replace(STACK_FRAME, '');
  const quoted = Array.from(text.matchAll(QUOTED_MESSAGE), ([, , inner = '']) => wordingsIn(unescaped(inner)));
  const whole = text.replace(/\\+(["'])/g, '$1');
  return [...new Set([...quoted.flat(), whole, whole.replace(/(?:\s|\\+n)+/g, ' ')])];
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:(["'\\n])|u([\da-fA-F]{4}))/g,
    (_, plain?: string, code = '') => plain?.replace('n', '\n') ?? String.fromCharCode(Number.parseInt(code, 16)),
  );
}

const IN_A_LIST = /(?:#\/|(?<![\w/$-]))(tools|messages|system)(?:[./](\d+)\b|\[(\d+)\])((?:[./][^\s:"'`,…]+)?)/g;
const SETTING =
  /(?:^|[\s"'`])(tool_choice|thinking|output_config|output_format|max_tokens|temperature|top_p|top_k|model|container|mcp_servers|tools|messages|system)((?:\.\w+)*): (?=[\w`])/;
const ANY_FIELD = /(?:^|[\s"'`])([a-z_]+)((?:\.\w+)*): (?:Extra inputs|Field required|Input should be)/;
/** The member of a union that the API tried, which it writes as if it were a key. */
const UNION_TAG =
  /\b(?:(tool_choice)\.(?:auto|any|tool|none)|(thinking)\.(?:enabled|adaptive|disabled)|(cache_control)\.ephemeral)\b/g;
/** Bedrock's own validation writes `tools.1.member` for the first tool. */
const COUNTED_FROM_ONE = /\.(\d+)\.member\b/g;

export function placeNamedIn(wording: string): NamedPlace | undefined {
  const text = wording.replace(UNION_TAG, '$1$2$3').replace(COUNTED_FROM_ONE, (_, count) => `.${Number(count) - 1}`);
  const stepsOf = (path: string): string[] => path.split(path.startsWith('/') ? '/' : '.').filter(Boolean);
  const [, list, dotted, bracketed, below = ''] = likeliestPath(text) ?? [];
  if (list) return { field: list, index: Number(dotted ?? bracketed), steps: stepsOf(below) };
  const [, setting, rest = ''] = SETTING.exec(text) ?? ANY_FIELD.exec(text) ?? [];
  return setting ? { field: setting, steps: stepsOf(rest) } : undefined;
}

/** The API's path comes before a colon. A bare `tools[2]` in a longer text is the log's own. */
function likeliestPath(text: string): RegExpExecArray | undefined {
  const paths = [...text.matchAll(IN_A_LIST)];
  const isStray = ({ 0: whole, 1: list, 4: below, index }: RegExpExecArray): boolean =>
    list === 'tools' && !below && /\w/.test(text.replace(whole, '')) && !text.endsWith('toolConfig.', index);
  return (
    paths.find(({ 0: whole, index }) => text.startsWith(': ', index + whole.length)) ??
    paths.find((path) => !isStray(path))
  );
}

/** Some errors, and most gateways, quote the tool's name. */
export function toolNamedIn(wording: string): string | undefined {
  return /\b(?:[Tt]ool|[Ff]unction) ['"`]([\w.-]+)['"`]/.exec(wording)?.[1];
}
