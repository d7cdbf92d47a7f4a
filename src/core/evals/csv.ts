import Papa from 'papaparse';
import { printCompact } from '../document/print';
import { type ExpectedCall, isTask } from '../workspace/cases';
import { costOfResults } from './cost';
import { describeExpected } from './describe';
import { tokensOf } from './effort';
import type { Call } from './grade';
import { replyText, reportRows } from './report';
import type { RunRecord } from './run';

const COLUMNS = [
  'case',
  'prompt',
  'model',
  'dry_run',
  'repeat',
  'outcome',
  'reason',
  'expected',
  'called',
  'text',
  'input_tokens',
  'output_tokens',
  'name',
  'failed_step',
  'calls',
  'turns',
  'cost_usd',
];

/** What a spreadsheet may take for a formula: also after white space, and in full-width characters. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

export function csvReport({ run, results }: RunRecord): string {
  const data = reportRows(run, results).map(({ number, evalCase, result }) => {
    const { input_tokens, output_tokens } = tokensOf(result);
    return [
      number,
      evalCase.prompt,
      result.model,
      run.dryRun,
      result.repeat,
      result.outcome,
      result.reason,
      isTask(evalCase) ? describeExpected(evalCase) : printCalls(evalCase.expect ?? []),
      printCalls(result.calls),
      replyText(result),
      input_tokens,
      output_tokens,
      evalCase.name,
      result.step,
      result.calls.length,
      result.turns.length,
      costOfResults([result]),
    ];
  });
  // Text is always quoted, so that a spreadsheet which splits at semicolons or tabs keeps it in one cell too.
  const quotes = (value: unknown): boolean => typeof value === 'string';
  const table = Papa.unparse({ fields: COLUMNS, data }, { escapeFormulae: FORMULA_START, quotes });
  return `${BYTE_ORDER_MARK}${table}\r\n`;
}

function printCalls(calls: readonly (Call | ExpectedCall)[]): string {
  return calls.map(({ tool, input }) => `${tool}(${input === undefined ? '' : printCompact(input)})`).join(' ');
}
