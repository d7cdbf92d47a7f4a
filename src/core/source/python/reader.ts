import type { Reader } from '../language';
import { outermostData } from './outermost';
import { parseFile } from './run/modules';
import { readTools } from './tools';
import { writtenTexts } from './written-texts';

export const reader: Reader = {
  read: (files, entries) => ({ ...readTools(files, entries), dataIn: (file) => outermostData(files, file) }),
  strings: (files, path) => writtenTexts(parseFile(files, path)),
};
