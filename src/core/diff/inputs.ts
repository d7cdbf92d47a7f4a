import type { RequestToCheck } from '../formats/subjects';
import type { Subject } from '../lint/target';

/** Each tool of an input once, although several of its requests may send it. */
export function toolsToCompare(requests: readonly RequestToCheck[]): Subject[] {
  const subjects = new Map(
    requests.flatMap(({ tools, subjects: own }) => own.map((subject, index) => [tools[index], subject] as const)),
  );
  return Array.from(subjects.values(), (subject, index) => ({ ...subject, id: String(index) }));
}
