import { parseArgs } from 'node:util';
import { startApp } from '../app.js';
import { benchFolder } from './folder.js';
import { benchLint } from './lint.js';
import { benchLoading } from './loading.js';
import { benchLongWork } from './long-work.js';
import { benchMemory } from './memory.js';
import { benchScaling } from './scaling.js';
import { benchTyping } from './typing.js';

const IN_BROWSER = {
  loading: benchLoading,
  typing: benchTyping,
  'long-work': benchLongWork,
  scaling: benchScaling,
  memory: benchMemory,
};

const { values, positionals: files } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const isWanted = (name) => values.only === undefined || values.only === name;

console.log(files.length > 0 ? `Tools from ${files.length} file(s)\n` : 'Generated tools\n');
if (isWanted('lint')) benchLint(files);
if (isWanted('folder')) benchFolder(files);

const app = await startApp();
try {
  for (const [name, bench] of Object.entries(IN_BROWSER)) if (isWanted(name)) await bench(app, files);
} finally {
  await app.stop();
}
