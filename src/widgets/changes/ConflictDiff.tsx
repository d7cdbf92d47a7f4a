import type { ReactNode } from 'react';
import { asString, type Json } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { DiffView } from '../../ui/DiffView';

const shown = (value?: Json): string => (value === undefined ? '(absent)' : (asString(value) ?? printJson(value)));

export function ConflictDiff({ field, ours, theirs }: { field: string; ours?: Json; theirs?: Json }): ReactNode {
  return <DiffView label={`${field}: yours, then theirs`} before={shown(ours)} after={shown(theirs)} />;
}
