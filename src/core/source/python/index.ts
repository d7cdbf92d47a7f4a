import type { Language } from '../language';

/** A file that never says "tool" may still change one that it imports. */
const CHANGES =
  /\[["'](?:description|properties|required|enum)["']\][^\n=]{0,80}(?:=(?!=)|\.append\()|\.__doc__ *\+?=(?!=)/;
const mentionsTools = (text: string): boolean =>
  /tool|input_?schema|"parameters"|'parameters'|mcp|create_(?:react_)?agent/i.test(text) || CHANGES.test(text);
const load: Language['load'] = async () => (await import('./reader')).reader;

/** Strings and comments, in which anything may stand. */
const QUOTED = /("""|''')[\s\S]*?\1|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|#.*/g;
const ONLY_PYTHON =
  /^[ \t]*(?:from [\w.]+ import |(?:async )?def \w+ ?[([]|class \w+(?:\(.*\))?:[ \t]*$)|^import [\w.]+(?: as \w+)?(?:, [\w.]+)*[ \t]*$/m;
/** An assignment, a call with keywords, or a bracket with something that only Python writes in one. */
const COULD_BE_PYTHON =
  /^[\s"]*(?:\w+(?:: [\w[\], .|]+)? ?= ?(?:[[{("\d]|[\w.]+\()|\[?\s*[\w.]+\(\s*\w+=|[[{][\s\S]*\b(?:True|False|None)\b)/;
const ONLY_JAVASCRIPT =
  /\b(?:true|false|null|const|let|var|export)\b|[{,]\s*[a-z_]\w*\s*:|^[ \t]*\/[/*]|[,[{][ \t]*\/[/*]|=>|\.\.\.\w|`/m;
/** YAML may quote code in a description. */
const STARTS_AS_YAML = /^\s*(?:---|- |[\w"$-]+:(?:\s*$|[^=\n]*$))/my;

export function isPython(text: string): boolean {
  const code = text.slice(0, 200_000).replace(QUOTED, (quoted) => (quoted.startsWith('#') ? '' : '""'));
  STARTS_AS_YAML.lastIndex = 0;
  if (STARTS_AS_YAML.test(code) || /^(?:export|const) |^import .* from ""/m.test(code)) return false;
  return ONLY_PYTHON.test(code) || (COULD_BE_PYTHON.test(code) && !ONLY_JAVASCRIPT.test(code));
}

export const python: Language = {
  name: 'Python',
  extensions: ['.py'],
  mentionsTools,
  recognises: (text) => !/^(?:```|~~~)/m.test(text) && isPython(text),
  load,
};

export const notebook: Language = {
  name: 'Jupyter notebook',
  extensions: ['.ipynb'],
  mentionsTools,
  recognises: (text) => /^\s*\{/.test(text) && /"cells"\s*:\s*\[/.test(text) && /"nbformat"\s*:/.test(text),
  load,
};
