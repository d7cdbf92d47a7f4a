import { split } from 'shlex';
import { EditError } from '../../document/edit';
import { parseLooseJson } from './json';
import { type Parsed, parseAt, TextFault } from './source';
import { parseStrictJson } from './strict-json';

const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)(\w+)\1([^\n]*\n)([\s\S]*?)^[ \t]*\2[ \t]*\r?$/m;
const DATA_OPTION = /^(?:-[sSfLkvN]*d|--data(?:-raw|-binary|-ascii)?(?:=|$)|--json(?:=|$))/;
const BETA_HEADER = /\s(?:-H\s*|--header[=\s]\s*)['"]anthropic-beta:([\w, -]+)/gi;
/** `"…"` and a bare here-document let the shell fill in variables and commands. */
const EXPANSION = /(?<!\\)(?:\$[A-Za-z_{(]|`)/;

/** Whether a text is a curl command, perhaps after a prompt, a comment or an `export`. */
export function isCurl(text: string): boolean {
  return /^(?:[ \t]*(?:#.*|(?:export|set) .*)?\r?\n)*[ \t]*(?:\$ )?curl(?:\.exe)?\s/.test(text.slice(0, 5000));
}

/** Reads the JSON body that a curl command sends. Its address and its headers, which may hold a key, are not looked at, betas aside. */
export function parseCurl(text: string): Parsed {
  const here = HERE_DOCUMENT.exec(text);
  const body = here ? documentOf(here) : dataOf(text);
  const betas = Array.from(text.matchAll(BETA_HEADER), ([, names = '']) => names.trim());
  const read = (): Parsed => ({
    ...(parseStrictJson(body) ?? parseLooseJson(body)),
    ...(betas.length > 0 && { betas }),
  });
  const start = text.indexOf(body);
  const edit = (): never => {
    throw new EditError('This is quoted for the shell.');
  };
  if (start >= 0) return { ...parseAt(start, read), edit };

  // The shell's quoting has moved every offset, so all that is said of the body points at its start.
  const span = { start: Math.max(0, text.search(/\s(?:-d|--data|--json)|<</)) + 1, end: text.trimEnd().length };
  try {
    const parsed = read();
    return { ...parsed, edit, spanOf: () => span, unread: parsed.unread.map((each) => ({ ...each, ...span })) };
  } catch (error) {
    throw error instanceof TextFault ? new TextFault(error.message, span.start) : error;
  }
}

function documentOf({ 1: quote, 4: body = '', index }: RegExpExecArray): string {
  if (quote) return body;
  refuseExpansion(body, index);
  return body.replace(/\\([$`\\])|\\\r?\n/g, '$1');
}

function dataOf(text: string): string {
  const command = text.slice(text.search(/^[ \t]*(?:\$ )?curl/m));
  const words = wordsOf(command.replaceAll('\\\r\n', '\\\n'));
  const [first, second] = words.flatMap((word, index) => {
    const option = DATA_OPTION.exec(word)?.[0];
    return option ? [word.slice(option.length) || (words[index + 1] ?? '')] : [];
  });
  if (first === undefined) throw new TextFault('This curl command sends no body.', 0);
  if (second !== undefined) throw new TextFault('There is more than one body here. Take one command at a time.', 0);
  if (first.startsWith('@')) {
    throw new TextFault(`This curl command reads its body from ${first}. Use that instead.`, 0);
  }
  const option = command.search(/\s(?:-[sSfLkvN]*d|--data|--json)/);
  const word = /^\s[-\w]+[= ]\s*((?:\$'(?:\\.|[^\\'])*'|'[^']*'|"(?:\\.|[^\\"])*"|\\.|[^\s'"\\])+)/s.exec(
    command.slice(option),
  );
  const exposed = word?.[1]?.replace(/\$'(?:\\.|[^\\'])*'|'[^']*'|("(?:\\.|[^\\"])*")|\\./gs, '$1') ?? '';
  refuseExpansion(exposed, text.length - command.length + option + 1);
  return first;
}

function wordsOf(command: string): string[] {
  try {
    // Within double quotes the shell takes the backslash from these two, and the library does not.
    const quotes = /\\.|'[^']*'|("(?:\\.|[^\\"])*")/gs;
    const plain = (quoted: string): string => quoted.replace(/(\\[^$`])|\\([$`])/g, '$1$2');
    return split(command.replace(quotes, (all, double?: string) => (double ? plain(double) : all)));
  } catch {
    throw new TextFault('A quote in this curl command is never closed. It may have been cut off.', 0);
  }
}

function refuseExpansion(source: string, offset: number): void {
  if (EXPANSION.test(source)) {
    throw new TextFault('The shell fills in a part of this body. Write that part out.', offset);
  }
}
