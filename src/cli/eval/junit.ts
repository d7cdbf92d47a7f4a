import { titleOf } from '../../core/evals/describe';
import { isFailure } from '../../core/evals/outcome';
import { type ReportRow, reportRows } from '../../core/evals/report';
import type { TrialResult } from '../../core/evals/run';
import { tally } from '../../core/evals/summary';
import { triesOf } from '../../core/run/conversation';
import { sum } from '../../core/sum';
import type { Evaluation } from './evaluation';

/** One suite for each model, and one test for each try. "Could not run" is an error, not a failure. */
export function junitReport({ head: { run: plan, results } }: Evaluation): string {
  const suites = plan.models.flatMap((model) => {
    const rows = reportRows(plan, results, [model]);
    return [
      `  <testsuite name="${escapeXml(model)}" ${totalsOf(rows.map((row) => row.result))}>`,
      ...rows.map((row) => `    ${testCase(row, plan.repeat)}`),
      '  </testsuite>',
    ];
  });
  const opening = ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites name="toolwright" ${totalsOf(results)}>`];
  return [...opening, ...suites, '</testsuites>', ''].join('\n');
}

function testCase({ number, evalCase, result }: ReportRow, repeats: number): string {
  const name = `${number}. ${titleOf(evalCase)}${repeats > 1 ? ` (try ${result.repeat})` : ''}`;
  const opening = `<testcase classname="${escapeXml(result.model)}" name="${escapeXml(name)}" time="${secondsOf([result])}"`;
  if (result.outcome === 'pass') return `${opening}/>`;
  const tag = isFailure(result.outcome) ? 'failure' : 'error';
  const reason = escapeXml(result.reason);
  return `${opening}><${tag} type="${result.outcome}" message="${reason}">${reason}</${tag}></testcase>`;
}

function totalsOf(results: readonly TrialResult[]): string {
  const { failed, errored } = tally(results);
  return `tests="${results.length}" failures="${failed}" errors="${errored}" time="${secondsOf(results)}"`;
}

function secondsOf(results: readonly TrialResult[]): number {
  return sum(results.flatMap(({ turns }) => triesOf(turns).map(({ durationMs }) => durationMs))) / 1000;
}

/** XML cannot hold most control characters or half a surrogate pair even when they are escaped. */
function escapeXml(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}
