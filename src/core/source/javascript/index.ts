import type { Language } from '../language';

const MENTIONS =
  /input_?[sS]chema|[tT]ool\w*\)?\s*[(<]|ListTools|tools\/list|\b[tT]ools["']?\s*[:=,}]|\bparameters["']?\s*:|StructuredTool|extends Tool\b/;
/** A file that never says "tool" may still change one that it imports. */
const CHANGES =
  /(?<!\bthis)\.(?:description\s*\+?=(?!=)|(?:required|enum)\.push\(|properties\b[\w.[\]'"]{0,80}\s*=(?!=))|\bdelete [\w.]{1,80}\.(?:description|properties)\b/;
const CODE =
  /^\s*(import\s.*["']|export\s+(default|const|function|class|async)\b|(const|let|var)\s+[\w${[].*=|(async\s+)?function\b|[\w.]+\.(registerTool|tool|addTool|setRequestHandler)\(\s*[\w"'`])|=>|\bz\.\w+\(/m;

export const javascript: Language = {
  name: 'TypeScript',
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'],
  mentionsTools: (text) => MENTIONS.test(text) || CHANGES.test(text),
  recognises: (text) => !/^\s*[[{]/.test(text) && CODE.test(text),
  load: async () => (await import('./reader')).reader,
};
