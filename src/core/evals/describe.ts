import { groupBy } from '../group-by';
import type { CaseDraft, ExpectedCall } from '../workspace/cases';
import { describeArguments, describeExpectation } from '../workspace/match';
import { lastWords } from './history';

/** `track_parcel(parcel_id: "PX-8841")`. */
export function describeCall({ tool, input }: ExpectedCall): string {
  const members = describeArguments(input);
  return members ? `${tool}(${members})` : tool;
}

/** All that a case checks, in a line. */
export function describeExpected({ expect, eventually, never, reply }: CaseDraft): string {
  const parts = [
    expect && (expect.map(describeCall).join(' + ') || 'no call'),
    eventually?.map(describeCall).join(' → '),
    never?.length && `never ${never.join(', ')}`,
    reply !== undefined && `reply ${describeExpectation(reply)}`,
  ];
  return parts.filter(Boolean).join('; ') || 'that it finishes';
}

/** What to call a case in a list. */
export function titleOf({ name, prompt, history = [] }: CaseDraft): string {
  if (name?.trim() || prompt.trim()) return name?.trim() || prompt;
  const said = lastWords(history);
  const turn = history.filter(({ role }) => role === 'assistant').length + 1;
  return said ? `${said}${turn > 1 ? ` (turn ${turn})` : ''}` : '';
}

/** "track_parcel ×2" and "book_pickup", in the order that they first come. */
export function countedTools(calls: readonly { readonly tool: string }[]): string[] {
  return [...groupBy(calls, ({ tool }) => tool)].map(([tool, { length }]) =>
    length > 1 ? `${tool} ×${length}` : tool,
  );
}
