import type { Writer } from '../formats/types';
import { DATA_WRITERS } from '../formats/write';
import { CODE_WRITERS } from '.';

export const WRITERS: readonly Writer[] = [...DATA_WRITERS, ...CODE_WRITERS];

/** The values of `--to`. */
export const WRITER_IDS = WRITERS.map(({ id }) => id);
