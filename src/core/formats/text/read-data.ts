import { positionsInFile } from '../../document/locate';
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
  try {
    const read = await parse(text, options);
    const source = sourceOf(
      parseAt(mark.length, () => read),
      given,
    );
    const [first] = options.isLenient ? [] : source.unread;
    if (first) throw new ImportError(first.reason, source.positionAt(first.start));
    return source;
  } catch (error) {
    if (!(error instanceof TextFault)) throw error;
    throw new ImportError(error.message, positionsInFile(given)(mark.length + error.offset));
  }
}

export function sourceOf(parsed: Parsed, text: string): Source {
  const positionAt = positionsInFile(text);
  return { ...parsed, text, positionAt, positionOf: (path) => positionAt(parsed.spanOf(path).start) };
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
