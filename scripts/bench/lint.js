import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { catalogue } from './catalogue.js';
import { medianOf, ms, report } from './report.js';

const ROUNDS = 15;
const LARGE_ROUNDS = 3;
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export const lint = (path) => ['dist/cli/toolwright.js', 'lint', '--format', 'json', path];

export function timed(...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return { time: performance.now() - start, stderr };
}

/** Reworded, and with its first parameter narrowed. */
function editedTool(original) {
  const tool = structuredClone(original);
  Object.assign(Object.values(tool.input_schema.properties ?? {})[0] ?? {}, { minLength: 1, minimum: 1 });
  return { ...tool, description: `Now: ${tool.description}` };
}

export function benchLint(files) {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-bench-'));
  const [small, large] = [1000, 10_000].map((count) => {
    const path = join(folder, `${count}.json`);
    writeFileSync(path, JSON.stringify(catalogue(count, files), null, 2));
    return path;
  });

  const edits = [10, 1].map((step) => {
    const path = join(folder, `edited-${step}.json`);
    const tools = catalogue(1000, files).map((tool, index) => (index % step === 0 ? editedTool(tool) : tool));
    writeFileSync(path, JSON.stringify(tools, null, 2));
    return path;
  });

  // They take turns, so that a busy spell slows both.
  const rounds = Array.from({ length: ROUNDS }, () => [
    timed('scripts/bench/baseline.js', small),
    timed(...lint(small)),
    timed('dist/cli/toolwright.js', 'lint', '--quiet', small),
    ...edits.map((edited) => timed('dist/cli/toolwright.js', 'diff', '--format', 'json', small, edited)),
  ]);
  const [baseline, thousand, quiet, tenth, whole] = [0, 1, 2, 3, 4].map((side) =>
    medianOf(rounds, (round) => round[side].time),
  );
  report('lint, 1,000 tools / baseline', thousand / baseline, 1.5, '×', `${ms(thousand)} / ${ms(baseline)}`);
  report('lint --quiet, 1,000 tools / baseline', quiet / baseline, 1.25, '×', `${ms(quiet)} / ${ms(baseline)}`);
  report('diff, 100 of 1,000 tools changed / lint', tenth / thousand, 2, '×', `${ms(tenth)} / ${ms(thousand)}`);
  report('diff, all 1,000 changed / lint', whole / thousand, 2, '×', `${ms(whole)} / ${ms(thousand)}`);

  const runs = Array.from({ length: LARGE_ROUNDS }, () => timed('--import', PRINT_PEAK_MEMORY, ...lint(large)));
  const tenThousand = medianOf(runs, ({ time }) => time);
  report('lint, 10,000 tools / 1,000', tenThousand / thousand, 10, '×', `${ms(tenThousand)} / ${ms(thousand)}`);
  report('lint, 10,000 tools, peak memory', Math.max(...runs.map(({ stderr }) => Number(stderr))) / 1024, 600, ' MB');
  benchSyntaxes(folder, catalogue(10_000, files));
  rmSync(folder, { recursive: true });
}

function benchSyntaxes(folder, tools) {
  const json = JSON.stringify(tools, null, 2);
  function run(name, text, ...flags) {
    const path = join(folder, name);
    writeFileSync(path, text);
    const { time, stderr } = timed('--import', PRINT_PEAK_MEMORY, ...lint(path), ...flags);
    return { time, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
  }

  // Nearly every tool gets something to fix.
  const faulty = json.replaceAll('"type": "string"', '"type": "str"');
  const [checked, fixed] = [run('faulty.json', faulty), run('faulty.json', faulty, '--fix')];
  report(
    'lint --fix, 10,000 tools / lint',
    fixed.time / checked.time,
    2,
    '×',
    `${ms(fixed.time)} / ${ms(checked.time)}`,
  );
  const runs = {
    '--fix': fixed,
    'of YAML': run('tools.yaml', stringify(tools, { aliasDuplicateObjects: false })),
    'of JavaScript': run('tools.js', `export const tools = ${json.replace(/^( *)"([a-z_]+)":/gim, '$1$2:')};`),
  };
  for (const [what, { time, megabytes }] of Object.entries(runs)) {
    report(`lint ${what}, 10,000 tools, peak memory`, megabytes, 600, ' MB', ms(time));
  }
}
