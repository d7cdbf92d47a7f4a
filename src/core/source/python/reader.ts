import type { Reader } from '../language';
import { withImported } from './imports';
import { outermostData } from './outermost';
import { parseFile } from './run/modules';
import { readTools } from './tools';
import { writtenTexts } from './written-texts';

export const reader: Reader = {
  read(files, entries, isThorough) {
    const found = readTools(files, entries);
    // An import is otherwise followed only when a name from it is used.
    const parsed = isThorough && found.tools.length === 0 ? withImported(files, entries) : found.parsed;
    return { ...found, parsed, dataIn: (file) => outermostData(files, file) };
  },
  strings: (files, path) => writtenTexts(parseFile(files, path)),
};
