import { equalJson } from '../document/json';
import type { RequestToCheck } from '../formats/subjects';
import type { Subject } from '../lint/target';
import { nameOf } from './pairs';

/** Each tool of an input once, although several of its requests or files may hold it. */
export function toolsToCompare(requests: readonly Pick<RequestToCheck, 'subjects'>[]): Subject[] {
  const versions = new Map<string, Subject[]>();
  function isFirstCopy(subject: Subject): boolean {
    const seen = versions.get(nameOf(subject)) ?? [];
    const isSame = ({ definition, extras }: Subject): boolean =>
      equalJson(definition, subject.definition) && equalJson(extras, subject.extras);
    if (seen.some(isSame)) return false;
    versions.set(nameOf(subject), [...seen, subject]);
    return true;
  }
  return requests
    .flatMap(({ subjects }) => subjects.filter(isFirstCopy))
    .map((subject, index) => ({ ...subject, id: String(index) }));
}
