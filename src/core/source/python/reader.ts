import type { Reader } from '../language';
import { parseFile } from './run/modules';
import { readTools } from './tools';
import { writtenTexts } from './written-texts';

export const reader: Reader = {
  read: readTools,
  strings: (files, path) => writtenTexts(parseFile(files, path)),
};
