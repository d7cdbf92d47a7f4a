import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Between them, they run nearly every function that `lint` needs. */
const SAMPLES = [
  'src/core/workspace/fixtures/version-1/parcels.toolwright.json',
  'src/core/formats/fixtures/verdicts/long-mcp-description.json',
  'src/core/formats/fixtures/verdicts/old-output-format.json',
];

/** Runs the built command once, so that `src/cli/launch.ts` keeps V8's code for it. */
export function codeCache(): Plugin {
  return {
    name: 'code-cache',
    writeBundle({ dir }) {
      writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
      const { status, stderr } = spawnSync(
        process.execPath,
        [`${dir}/toolwright.js`, 'lint', '--format=json', ...SAMPLES],
        {
          env: { ...process.env, TOOLWRIGHT_WRITE_CODE_CACHE: '1' },
          encoding: 'utf8',
        },
      );
      if (status !== 0 && status !== 1) throw new Error(`The built command does not run: ${stderr}`);
    },
  };
}
