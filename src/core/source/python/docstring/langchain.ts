import type { Text } from '../../traced';
import { type Docstring, googleItem, itemsIn } from './sections';
import { isBlank, joinLines, type Line, linesOf, trimmed } from './text';

/** What LangChain makes of a docstring when it is told `parse_docstring=True`. */
export function readAsLangChain(doc: Text): Docstring {
  const blocks: Line[][] = [[]];
  for (const line of linesOf(doc)) {
    if (line.value === '' && blocks.at(-1)?.length) blocks.push([]);
    else blocks.at(-1)?.push(line);
  }
  const end = blocks.findIndex(([first]) => /^(?:Args|Returns|Example):/.test(first?.value ?? ''));
  const prose = blocks
    .slice(0, end < 0 ? undefined : end)
    .map((lines) => ({ value: '', text: joinLines(doc, lines), end: [] }));
  const [, ...args] = blocks.find(([first]) => first?.value.startsWith('Args:')) ?? [];
  const parameters = itemsIn(args)
    .flatMap((item) => googleItem(doc, item, ({ value }) => value.length - value.trimStart().length))
    .map(([name, text]): [string, Text] => {
      const lines = linesOf(text).filter((line, index) => index === 0 || !isBlank(line));
      return [
        name,
        joinLines(
          doc,
          lines.map((line) => ({ ...line, text: trimmed(line.text) })),
          ' ',
        ),
      ];
    });
  return { description: trimmed(joinLines(doc, prose, ' ')), parameters: new Map(parameters) };
}
