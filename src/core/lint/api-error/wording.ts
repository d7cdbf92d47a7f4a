/** A place as an error names it. */
export interface NamedPlace {
  /** `tools`, `messages` or a setting. */
  readonly field: string;
  /** From 0, whichever way the host counts. */
  readonly index?: number;
  readonly steps: readonly string[];
}

/** Errors are short. A whole log is cut, so that no pattern runs long on it. */
const LONGEST = 20_000;
const QUOTED_MESSAGE = /\bmessage["']?\s*[:=]\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/gi;
/** A frame of Node's, Java's or Python's, the last with the lines of code that it quotes. */
const STACK_FRAME = /^[ \t]+(?:at .*|File ".*", line \d+.*(?:\n {4}.*)*)$/gm;

/** The texts that may be the API's own words, the likeliest first: quoted messages, however deep, then all of it. */
export function wordingsIn(pasted: string): string[] {
  const text = pasted.slice(-LONGEST).replaceAll('\r', '').replace(STACK_FRAME, '');
  const quoted = Array.from(text.matchAll(QUOTED_MESSAGE), ([, , inner = '']) => wordingsIn(unescaped(inner)));
  return [...quoted.flat(), text.replace(/\\+(["'])/g, '$1')];
}

function unescaped(text: string): string {
  return text.replace(/\\(["'\\])/g, '$1');
}

const IN_A_LIST = /(?:#\/|(?<![\w/$-]))(tools|messages|system)(?:[./](\d+)\b|\[(\d+)\])((?:[./][^\s:"'`,…]+)?)/;
const SETTING =
  /(?:^|[\s"'`])(tool_choice|thinking|output_config|output_format|max_tokens|temperature|top_p|top_k|model|container|mcp_servers|tools)((?:\.\w+)*): /;

export function placeNamedIn(wording: string): NamedPlace | undefined {
  const [, list, dotted, bracketed, below = ''] = IN_A_LIST.exec(wording) ?? [];
  const stepsOf = (text: string): string[] => text.split(text.startsWith('/') ? '/' : '.').filter(Boolean);
  if (list) {
    const [index, steps] = [Number(dotted ?? bracketed), stepsOf(below)];
    // Bedrock's own validation writes `tools.1.member` for the first tool.
    return steps[0] === 'member'
      ? { field: list, index: index - 1, steps: steps.slice(1) }
      : { field: list, index, steps };
  }
  const [, setting, rest = ''] = SETTING.exec(wording) ?? [];
  return setting ? { field: setting, steps: stepsOf(rest) } : undefined;
}
