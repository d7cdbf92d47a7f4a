import type { ReactNode } from 'react';
import type { Json } from '../../core/document/json';
import { detectFormat, isList } from '../../core/formats/list';
import { partsOf, slotsOf } from '../../core/formats/slots';
import { plural } from '../../core/words';
import { documentOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { Notice } from '../../ui/notices';
import styles from './ImportOffer.module.css';

/** What Import would make of a text that is not one tool in Claude's shape. */
function importable(value: Json): { what: string; label: string } | undefined {
  try {
    const parts = partsOf(value);
    const format = parts.map((part) => detectFormat(part.value)).find(Boolean);
    const slots = parts.flatMap(slotsOf);
    if (!format) return undefined;
    if (slots.some(({ path }) => path.length > 0)) {
      return {
        what: `This is a list of ${plural(slots.length, 'tool')}, and the editor holds one.`,
        label: 'Import the list',
      };
    }
    return isList(format) && format.isVerbatim
      ? undefined
      : { what: `This has another shape: ${format.label}.`, label: 'Import it' };
  } catch {
    // Import says why it is too long.
    return { what: 'This is a list, and the editor holds one tool.', label: 'Import the list' };
  }
}

/** `replaced` is the tool that the text was pasted over, which gets its own text back. */
export function ImportOffer({ tool, replaced }: { tool: ToolEntry; replaced?: ToolEntry }): ReactNode {
  const { setToolText, openDialog } = useActions();
  const offer = importable(documentOf(tool).value ?? null);
  if (!offer) return null;

  function accept(): void {
    if (replaced) setToolText(tool.id, replaced.text);
    openDialog({ kind: 'import', text: tool.text });
  }

  return (
    <Notice tone="accent" className={styles.offer}>
      {offer.what} <LinkButton onClick={accept}>{offer.label}</LinkButton>
    </Notice>
  );
}
