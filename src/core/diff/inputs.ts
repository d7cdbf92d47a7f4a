import { requestsToCheck } from '../formats/subjects';
import type { Imported } from '../formats/types';
import type { Subject } from '../lint/target';

/** Each tool of an input once, although several of its requests may send it. */
export function toolsToCompare(imported: Imported): Subject[] {
  const subjects = new Map(
    requestsToCheck(imported).flatMap(({ tools, subjects: own }) =>
      own.map((subject, index) => [tools[index], subject] as const),
    ),
  );
  return Array.from(subjects.values(), (subject, index) => ({ ...subject, id: String(index) }));
}
