import { type Position, positionsIn } from '../../document/locate';
import { ImportError } from '../import-error';
import { checkSize } from './decode';
import { type Parsed, parseAt, type Source, TextFault, type Wanted } from './source';
import { parseStrictJson } from './strict-json';

interface DataOptions {
  readonly fileName?: string;
  readonly isWanted?: Wanted;
  /** Lists unreadable places in `unread`. Without it the first is an error, so that nothing cut is ever sent. */
  readonly isLenient?: boolean;
}

const BYTE_ORDER_MARK = '\uFEFF';

/** Reads data in any syntax that people keep it in, without evaluating it. Throws only `ImportError`. */
export async function readData(given: string, options: DataOptions = {}): Promise<Source> {
  checkSize(given.length);
  const mark = given.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const text = given.slice(mark.length);
  const positionInText = positionsIn(text);
  const positionAt = (offset: number): Position =>
    positionInText(Math.max(0, Math.min(offset - mark.length, text.length)));
  try {
    const read = await parse(text, options);
    const parsed = parseAt(mark.length, () => read);
    const [first] = options.isLenient ? [] : parsed.unread;
    if (first) throw new ImportError(first.reason, positionAt(first.start));
    return { ...parsed, text: given, positionAt, positionOf: (path) => positionAt(parsed.spanOf(path).start) };
  } catch (error) {
    throw error instanceof TextFault ? new ImportError(error.message, positionAt(mark.length + error.offset)) : error;
  }
}

async function parse(text: string, { fileName = '', isWanted = () => true }: DataOptions): Promise<Parsed> {
  const strict = parseStrictJson(text);
  if (strict) return strict;

  if (text.trim() === '') throw new ImportError('This is empty.');
  if (text.includes('\0')) {
    throw new TextFault(
      'This has zero bytes in it, as UTF-16 and binary files do. Save it as UTF-8.',
      text.indexOf('\0'),
    );
  }
  // Loaded only now: the other parsers are many times the size of everything else here.
  const { parseAnySyntax } = await import('./any-syntax');
  return parseAnySyntax(text, /\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '', isWanted);
}
