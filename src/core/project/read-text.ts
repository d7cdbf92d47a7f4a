import { type ReadOptions, readTools } from '../formats/read';
import { checkSize } from '../formats/text/decode';
import { codeBlocks } from '../formats/text/markdown';
import { languageOf, nameForPasted } from '../source/languages';
import { openFiles, projectOf } from '../source/project';
import { type ProjectReading, readingOfOne } from './reading';

const DATA_FILE = /\.(json[cl5]?|ndjson|ya?ml)$/i;
const FENCE_LANGUAGES = new Map(Object.entries({ typescript: 'ts', javascript: 'js', python: 'py' }));
const QUOTED = /"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|`[^`]*`|\/\/.*|#.*/g;
/** What JSON never has outside its quotes: a call, a function, a spread, or a name in place of a value. */
const ONLY_CODE = /[\w$]\(|=>|\.\.\.[\w$]|:\s*(?!(true|false|null|True|False|None|NaN|Infinity)\b)[A-Za-z_$]/;
const SAMPLE = 200_000;

/**
 * Reads a text that has no project round it, whether data or code. Every path in the result stands for that text.
 * Throws only `ImportError`.
 */
export async function readText(text: string, options: ReadOptions = {}): Promise<ProjectReading> {
  checkSize(text.length);
  const { fileName = '-' } = options;
  const asData = async (): Promise<ProjectReading> => readingOfOne(fileName, await readTools(text, options));
  const code = codeIn(text, fileName);
  if (!code) return asData();

  // Loaded only now, so that JSON does not wait for it.
  const { readCodeFile } = await import('./code-file');
  const reading = await readCodeFile(openFiles(projectOf({ [code.name]: code.text })), code.name, {
    ...options,
    fileName,
  });
  const [file] = reading.files;
  if (file ? !(code.isFenced && file.source) : code.isSure) return reading;
  // The guess may be wrong, as for YAML that quotes code. And data in a fence is read where it stands, to be edited there.
  return asData();
}

interface Code {
  /** A file name that shows its language. */
  readonly name: string;
  readonly text: string;
  /** It starts as only code does, so a fault in it is not explained as one in data. */
  readonly isSure?: boolean;
  readonly isFenced?: boolean;
}

function codeIn(text: string, fileName: string): Code | undefined {
  if (languageOf(fileName)) return { name: fileName, text, isSure: true };
  if (DATA_FILE.test(fileName)) return undefined;
  if (/^[ \t]*(```|~~~)/m.test(text) && (fileName.endsWith('.md') || /^(```|~~~)/m.test(text))) return fencedCode(text);
  const name = nameForPasted(text);
  if (name) return { name, text, isSure: /^\s*(import|export|const|let|from|def|@\w+)\b[^:\n]/.test(text) };
  const isBracketed =
    /^\s*[[{]/.test(text) &&
    ONLY_CODE.test(
      text
        .slice(0, SAMPLE)
        .replace(QUOTED, '""')
        .replace(/"[^"]*$/, ''),
    );
  return isBracketed && !/\btype: +object\s*[,}]/.test(text) ? { name: 'pasted.ts', text } : undefined;
}

/** The one block that speaks of tools, with all round it blanked so that its lines keep their numbers. */
function fencedCode(text: string): Code | undefined {
  const [block, second] = codeBlocks(text).filter(({ code }) => /tool|schema|parameters/i.test(code));
  if (!block || second) return undefined;
  const { language, start, code } = block;
  const name = language === '' ? nameForPasted(code) : `pasted.${FENCE_LANGUAGES.get(language) ?? language}`;
  if (!name || !languageOf(name)) return undefined;
  return { name, text: text.slice(0, start).replace(/[^\n]/g, ' ') + code, isFenced: true };
}
