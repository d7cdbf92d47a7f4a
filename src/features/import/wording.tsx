import type { ReactNode } from 'react';
import type { Resolution } from '../../core/formats/plan';
import { plural } from '../../core/words';
import { withCode } from '../../ui/with-code';

export const RESOLUTIONS: readonly { value: Resolution; label: string; title: string }[] = [
  { value: 'keep-both', label: 'Keep both', title: 'The imported tool gets a number after its name' },
  { value: 'replace', label: 'Replace', title: 'The imported tool takes the place of the one that has the name' },
  { value: 'skip', label: 'Skip', title: 'The tool is not imported' },
];

const MOST_LISTED = 5;

export function Bullets({ items, className }: { items: readonly string[]; className?: string }): ReactNode {
  return (
    <ul className={className}>
      {items.slice(0, MOST_LISTED).map((item, index) => (
        <li key={index}>{withCode(item)}</li>
      ))}
      {items.length > MOST_LISTED && <li>And {plural(items.length - MOST_LISTED, 'other')}.</li>}
    </ul>
  );
}
