import { javascript } from './javascript';
import type { Language } from './language';
import { notebook, python } from './python';

/** A pasted text goes to the first that recognises it. */
export const LANGUAGES: readonly Language[] = [notebook, python, javascript];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.some((extension) => path.endsWith(extension)));
}

/** The file name under which to read a pasted text, if it is code. */
export function nameForPasted(text: string): string | undefined {
  const language = LANGUAGES.find((each) => each.recognises(text));
  return language && `pasted${language.extensions[0]}`;
}
