import Papa from 'papaparse';
import { isNumeric, isObject, type Json, type JsonObject } from '../document/json';
import { parseDocument } from '../document/parse';
import { ImportError } from '../formats/import-error';
import { readData } from '../formats/text/read-data';
import { typesOf } from '../schema/walk';
import { listOf } from '../words';
import { isMatcher } from '../workspace/match';
import { CASE_FIELD_NAMES } from './case-fields';
import { parameterSchemas } from './offered';

// Cases in a spreadsheet: one a row, with a column for each field of a case.

const DELIMITERS = [',', ';', '\t', '|'];
/** A title and a few notes may stand above the header. */
const HEADER_WITHIN = 20;
const COLUMNS = [...CASE_FIELD_NAMES, 'tool', 'input'];
const REMARKS = ['id', 'note', 'notes', 'comment', 'comments'];
const ARGUMENT = /^input\./i;

interface Header {
  readonly delimiter: string;
  readonly row: number;
}

export interface TableRow {
  readonly line: number;
  readonly value: JsonObject;
}

function columnOf(heading: string): string {
  const text = heading.trim();
  return ARGUMENT.test(text) ? `input.${text.slice('input.'.length)}` : text.toLowerCase().replace(/[\s-]+/g, '_');
}

/** Nothing if the text is not a table of cases. */
export function headerIn(text: string): Header | undefined {
  const start = text.slice(0, 10_000);
  if (/^\s*([[{]|-( |--)|cases:|version:)/.test(start.replace(/^#.*/gm, ''))) return undefined;
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(start, { delimiter, preview: HEADER_WITHIN });
    const row = data.findIndex((cells) => cells.length > 1 && cells.map(columnOf).includes('prompt'));
    if (row !== -1) return { delimiter, row };
  }
  return undefined;
}

function isKnown(column: string): boolean {
  return COLUMNS.includes(column) || REMARKS.includes(column) || ARGUMENT.test(column);
}

/** Each row as a file would have it. A cell has no type, so an argument takes that of its parameter in `tools`. */
export async function readTable(
  text: string,
  { delimiter, row }: Header,
  tools: readonly JsonObject[],
): Promise<TableRow[]> {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n' });
  let nextLine = 1;
  const lines = data.map((cells) => {
    const line = nextLine;
    nextLine += cells.join('').split('\n').length;
    return line;
  });
  const fault = (index: number, message: string): ImportError =>
    new ImportError(message, { line: lines[index] ?? 1, column: 1 });
  const [broken] = errors;
  if (broken) throw fault(broken.row ?? 0, 'A cell has a quote that is not closed, or not doubled.');

  const columns = data[row]?.map(columnOf) ?? [];
  const unknown = columns.find((column) => column && !isKnown(column));
  if (unknown) {
    throw fault(row, `There is no column "${unknown}", only ${listOf([...COLUMNS, 'input.NAME', 'notes'])}.`);
  }
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw fault(row, `The column "${twice}" is there twice.`);

  const rows: TableRow[] = [];
  for (const [index, cells] of data.entries()) {
    const filled = cells.flatMap((cell, at): [string, string][] =>
      cell.trim() ? [[columns[at] ?? '', cell.trim()]] : [],
    );
    const isHeader = cells.map(columnOf).join() === columns.join();
    if (index < row || isHeader || filled.length === 0 || cells.join() === '```') continue;
    try {
      rows.push({ line: lines[index] ?? 1, value: await caseOf(new Map(filled), columns, tools, delimiter) });
    } catch (error) {
      throw error instanceof ImportError ? fault(index, error.reason) : error;
    }
  }
  return rows;
}

async function caseOf(
  cells: ReadonlyMap<string, string>,
  columns: readonly string[],
  tools: readonly JsonObject[],
  delimiter: string,
): Promise<JsonObject> {
  const stray = cells.get('');
  if (stray) throw new ImportError(`"${stray}" stands under no heading. A text with the delimiter in it needs quotes.`);
  const read: Record<string, Json> = {};
  const named: [string, Json][] = [];
  const schemas = parameterSchemas(cells.get('tool') ?? '', tools);
  for (const [column, cell] of cells) {
    const written = column.replace(ARGUMENT, '');
    const name =
      [written, ...schemas.keys()].find((key) => schemas.has(key) && key.toLowerCase() === written.toLowerCase()) ??
      written;
    if (written !== column) named.push([name, argumentOf(cell, schemas.get(name), delimiter)]);
    else if (!REMARKS.includes(column)) read[column] = await valueOf(column, cell);
  }

  const { tool, input = {}, ...fields } = read;
  const given = isObject(input) ? { ...input, ...Object.fromEntries(named) } : input;
  const hasInput = cells.has('input') || named.length > 0;
  if (tool === undefined && hasInput) throw new ImportError('This row has arguments, but names no tool.');
  if (tool !== undefined && fields.expect) throw new ImportError('This row has both a tool and an expect. Keep one.');
  if (tool !== undefined) return { ...fields, expect: [{ tool, ...(hasInput && { input: given }) }] };
  // An empty cell is how a table says that no tool should be called.
  const isTask = ['eventually', 'never', 'reply'].some((column) => cells.has(column));
  return isTask || !(columns.includes('tool') || columns.includes('expect')) ? fields : { expect: [], ...fields };
}

async function valueOf(column: string, cell: string): Promise<Json> {
  if (['name', 'prompt', 'tool'].includes(column)) return cell;
  if (column === 'model_written') return /^(true|yes|1|x)$/i.test(cell);
  if (column === 'max_turns') return Number(cell);
  if (!/^[[{]|^- /.test(cell)) {
    const names = cell.split(/[\s,;]+/).filter(Boolean);
    if (column === 'reply') return cell;
    if (column === 'never') return names;
    if (column === 'expect' || column === 'eventually') return names.map((tool) => ({ tool }));
  }
  const { value } = await readData(cell, { fileName: 'cell.yaml' }).catch((error: ImportError) => {
    throw new ImportError(`The ${column} cell is not JSON or YAML. ${error.reason}`);
  });
  return value;
}

function argumentOf(cell: string, schema: JsonObject | undefined, delimiter: string): Json {
  const types = typesOf(schema ?? {});
  if (types.some((type) => type === 'number' || type === 'integer') && !types.includes('string')) {
    // Semicolons come from the spreadsheets that write a decimal comma, and a point between thousands.
    if ((delimiter === ';' ? /^-?[1-9]\d{0,2}[.,]\d{3}$/ : /^-?[1-9]\d{0,2},\d{3}$/).test(cell)) {
      throw new ImportError(
        `${cell} can be read two ways. Write thousands with no separator, or add a 0 to a fraction.`,
      );
    }
    if (/^-?\d+,\d+$/.test(cell)) return Number(cell.replace(',', '.'));
  }
  // Spreadsheets write TRUE and FALSE.
  const { value = cell } = parseDocument(/^(true|false)$/i.test(cell) ? cell.toLowerCase() : cell);
  if (types.includes('string')) return isMatcher(value) ? value : cell;
  // Where the tool is not known, 94103 may be a number or a postcode. The schema will refuse the wrong one.
  return !schema && (isNumeric(value) || typeof value === 'boolean') ? { $oneOf: [value, cell] } : value;
}
