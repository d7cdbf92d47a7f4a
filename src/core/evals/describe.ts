import type { ExpectedCall } from '../workspace/cases';
import { describeArguments } from '../workspace/match';

/** `track_parcel(parcel_id: "PX-8841")`. */
export function describeCall({ tool, input }: ExpectedCall): string {
  const members = describeArguments(input);
  return members ? `${tool}(${members})` : tool;
}

export function describeExpected(expect: readonly ExpectedCall[]): string {
  return expect.map(describeCall).join(' + ') || 'no call';
}
