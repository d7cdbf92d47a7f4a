import { isNumeric, type Json, type JsonObject, valueAt } from '../../core/document/json';
import type { Content } from '../../core/document/operations';
import { parseDocument } from '../../core/document/parse';
import { printMember } from '../../core/document/print';

/** How what is typed in a field is read: as plain text, as a number, or as any JSON. */
export type Reading = 'text' | 'number' | 'json';

/** A member that is not text is shown as JSON, so that `5` and `"5"` are never confused. */
export function readingOf(wanted: Reading, value: Json | undefined): Reading {
  return wanted === 'text' && value !== undefined && typeof value !== 'string' ? 'json' : wanted;
}

export function shownText(container: JsonObject | readonly Json[], key: string | number, reading: Reading): string {
  const value = valueAt(container, [key]);
  return reading === 'text' && typeof value === 'string' ? value : (printMember(container, key) ?? '');
}

export function readTyped(text: string, reading: Reading): Content | { error: string } {
  if (reading === 'text') return { value: text };
  const { value, fault } = parseDocument(text);
  if (reading === 'number' && !isNumeric(value)) return { error: 'This is not a number.' };
  return fault ? { error: fault.message } : { text };
}

/** A text field would show such a value as empty, and the first keystroke would overwrite it. */
export function holdsOtherThanText(value: Json | undefined): boolean {
  return value != null && typeof value !== 'string';
}
