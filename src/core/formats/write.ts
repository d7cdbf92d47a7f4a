import { FORMATS } from './list';
import type { Writer } from './types';

/** The exports that are data. Those that are code are in `core/codegen`. */
export const DATA_WRITERS: readonly Writer[] = FORMATS.flatMap((format) => format.writers ?? []);

/** Whether a format holds the model, the prompts and `tool_choice` as well as the tools. Code sends a request too. */
export function writesRequest({ id, language }: Writer): boolean {
  return id === 'request' || language !== 'json';
}
