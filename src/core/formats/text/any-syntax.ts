import { isPython } from '../../source/python';
import { ImportError } from '../import-error';
import { withCause } from './causes';
import { isCurl, parseCurl } from './curl';
import { tooDeep } from './items';
import { CutOff, parseLooseJson } from './json';
import { codeBlocks } from './markdown';
import { joinParts, leftOut, type Parsed, parseAt, TextFault, type Wanted } from './source';
import { parseStrictJson } from './strict-json';
import { parseYaml } from './yaml';

const DATA_LANGUAGES = /^(json[5cl]?|ndjson|ya?ml)$/;
const CODE_LANGUAGES = /^(|[cm]?[jt]sx?|javascript|typescript|py|python)$/;
const STARTS_AS_CODE = [
  /^(import|export|const|let|var|from|return|await|async|function|def|interface|type)\s+[^\s:]/,
  /^[\w$.]+\s*(:[\w\s.,|[\]]+)?=\s*[[{(]/,
  /^([\w$.]*\(|["']use strict|["']?tools["']?\s*:\s*\[)/,
];
const PYTHON_SPELLING = /[#(]|"""|'''|\b[fru]["']/;
/** Python keeps such a backslash, and JavaScript drops it. */
const UNKNOWN_ESCAPE = /(?<!\\)(?:\\\\)*(\\[^\\nrtbfvux0'"`$/\r\n])/;
const JSON_LINES = /^\s*\{".*\}\s*\n\{"/;
/** Brackets with unquoted text inside are YAML's flow style, and could not be JavaScript. */
const FLOW_YAML = /\btype: +object\s*[,}]/;
/** A YAML value that goes on in the lines below: a block, or a quote that is left open. */
const OPENS_YAML_TEXT = /^[^:|\n]*: +([&!]\S+ +)?([|>][-+\d]*( +#.*| *)|'([^'\n]|'')*|"([^"\\\n]|\\.)*\\?)$/m;

/** Reads a text that is not strict JSON. `extension` is that of its file, or the language of its code fence. */
export async function parseAnySyntax(text: string, extension: string, isWanted: Wanted): Promise<Parsed> {
  try {
    const isProse = !isCurl(text) && !isPythonCode(text, extension) && isMarkdown(text, extension);
    return await (isProse ? parseMarkdown(text, isWanted) : parseBlock(text, extension, isWanted));
  } catch (error) {
    if (error instanceof TextFault || error instanceof ImportError) throw error;
    // The parsers are recursive, so absurd nesting overflows the stack before the depth can be counted.
    throw tooDeep(0);
  }
}

/** An indented fence may be inside a YAML description or a comment, so it counts only after a line of prose. */
function isMarkdown(text: string, extension: string): boolean {
  if (extension === 'md' || /^(```|~~~)/m.test(text)) return true;
  const fence = text.search(/^[ \t]+(```|~~~)/m);
  if (fence < 0 || isYamlFile(extension) || OPENS_YAML_TEXT.test(text.slice(0, fence))) return false;
  const start = withoutLeadingComments(text);
  return !(/^(---|%YAML|[[{]|(- +)?["']?[\w$]+["']?:)/.test(start) || startsAsCode(start));
}

function isYamlFile(extension: string): boolean {
  return /^ya?ml$/.test(extension);
}

function isPythonCode(text: string, extension: string): boolean {
  if (/^(py|python)$/.test(extension)) return true;
  return /^(|txt)$/.test(extension) && !/^(```|~~~)/m.test(text) && isPython(text);
}

async function parseMarkdown(text: string, isWanted: Wanted): Promise<Parsed> {
  const parts: Parsed[] = [];
  const faults: TextFault[] = [];
  const lost: TextFault[] = [];
  for (const { language, start, code } of codeBlocks(text)) {
    const isData = DATA_LANGUAGES.test(language);
    if (!isData && !CODE_LANGUAGES.test(language) && !isCurl(code)) continue;
    try {
      const parsed = parseStrictJson(code) ?? (await parseBlock(code, language, isWanted));
      parts.push(parseAt(start, () => parsed));
    } catch (error) {
      if (!(error instanceof TextFault)) throw error;
      (isData || /input_?schema|parameters/i.test(code) ? lost : faults).push(
        new TextFault(error.message, start + error.offset),
      );
    }
  }
  const wanted = parts.filter((part) => isWanted(part.value));
  const fault = lost[0] ?? faults[0];
  if (wanted.length === 0 && fault) throw fault;
  if (parts.length === 0) throw new TextFault('No code block here holds JSON, YAML or a JavaScript literal.', 0);
  return { ...joinParts(wanted.length > 0 ? wanted : parts, 'Markdown', lost.map(leftOut)), syntax: 'Markdown' };
}

/** YAML accepts nearly anything and would read Python's `None` as text, so it gets only what is not code. */
async function parseBlock(text: string, extension: string, isWanted: Wanted): Promise<Parsed> {
  if (isCurl(text)) return parseCurl(text);
  if (isPythonCode(text, extension)) return parseCode(text, 'Python', isWanted);
  const start = withoutLeadingComments(text);
  const isBracketed = /^\p{Cf}*[[{]/u.test(start);
  if (!isBracketed && !startsAsCode(start)) return parseYaml(text);
  const isFlowYaml = isYamlFile(extension) || FLOW_YAML.test(text);
  try {
    const parsed = await (isBracketed ? parseBracketed(text, isWanted) : parseCode(text, 'JavaScript', isWanted));
    // To JavaScript, unquoted text is a name that is not defined.
    return parsed.syntax === 'JavaScript' && parsed.unread.length > 0 && isFlowYaml ? parseYaml(text) : parsed;
  } catch (error) {
    if (isFlowYaml) return parseYaml(text);
    const python = isBracketed && PYTHON_SPELLING.test(text) ? await tryPython(text, isWanted) : undefined;
    if (python) return python;
    throw error instanceof TextFault ? withCause(error, text) : error;
  }
}

/** Brackets with no True, False or None in them show that they are Python only by reading as such, in whole. */
async function tryPython(text: string, isWanted: Wanted): Promise<Parsed | undefined> {
  try {
    const parsed = await parseCode(text, 'Python', isWanted);
    return parsed.unread.length === 0 ? parsed : undefined;
  } catch (error) {
    if (error instanceof TextFault) return undefined;
    throw error;
  }
}

/** Loaded only now, so that YAML does not wait for it. */
async function parseCode(text: string, syntax: 'JavaScript' | 'Python', isWanted: Wanted): Promise<Parsed> {
  return (await import('./code')).parseCode(text, syntax, isWanted);
}

function withoutLeadingComments(text: string): string {
  const comment = /\s*((\/\/|#).*|\/\*[\s\S]*?\*\/)/y;
  let start = 0;
  while (comment.test(text)) start = comment.lastIndex;
  return text.slice(start).trimStart();
}

function startsAsCode(start: string): boolean {
  return STARTS_AS_CODE.some((pattern) => pattern.test(start.slice(0, 200)));
}

async function parseBracketed(text: string, isWanted: Wanted): Promise<Parsed> {
  try {
    return parseLooseJson(text);
  } catch (asJson) {
    if (!(asJson instanceof TextFault) || asJson instanceof CutOff || JSON_LINES.test(text)) throw asJson;
    const escape = UNKNOWN_ESCAPE.exec(text);
    if (escape) {
      const reason = `JSON has no escape ${escape[1]}, and languages read it differently. Double it to keep the backslash.`;
      throw new TextFault(reason, escape.index);
    }
    try {
      return await parseCode(text, 'JavaScript', isWanted);
    } catch (asCode) {
      // The syntax that got further is the one that the author meant.
      const isCode = asCode instanceof TextFault && (asCode.offset > asJson.offset || !/^[[{\s]*"/.test(text));
      throw isCode ? asCode : asJson;
    }
  }
}
