import type { Place } from './gap';

/** One difference in a tool. */
export interface Change {
  /**
   * `breaking`: a call that worked may now fail. `unsure`: that cannot be ruled out, so it counts as breaking.
   * `less-safe`: an annotation promises less. `meaning`: any other change but one of `wording`.
   */
  readonly kind: 'breaking' | 'unsure' | 'less-safe' | 'meaning' | 'wording';
  /** As in `filters[].tag`. Empty for the tool itself. */
  readonly parameter: string;
  /** A whole sentence, which names the parameter. */
  readonly message: string;
  /** For a change of wording. */
  readonly text?: { readonly before: string; readonly after: string };
}

export const isBreaking = ({ kind }: Change): boolean => kind === 'breaking' || kind === 'unsure';

export function describePlace(place: Place): string {
  return place.map((step, index) => (index === 0 || step.startsWith('[') ? step : `.${step}`)).join('');
}

/** How a sentence names a place. */
export function subjectAt(place: Place): string {
  return place.length > 0 ? `\`${describePlace(place)}\`` : 'The input';
}

/** A change to the tool as a whole. */
export const ofTool = (kind: Change['kind'], message: string): Change => ({ kind, parameter: '', message });
