// The least that a reader of source could do: find the files that mention tools, and parse them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const PARSERS = {
  '.ts': async () => {
    const { parse } = await import('@babel/parser');
    return (text) => parse(text, { sourceType: 'module', plugins: ['typescript'], attachComment: false });
  },
  '.py': async () => (await import('py-ast')).parse,
};

const paths = readdirSync(folder, { recursive: true });
for (const [extension, load] of Object.entries(PARSERS)) {
  const texts = paths
    .filter((path) => path.endsWith(extension))
    .map((path) => readFileSync(join(folder, path), 'utf8'));
  const wanted = texts.filter((text) => /tool/i.test(text));
  if (wanted.length > 0) console.log(wanted.map(await load()).length);
}
