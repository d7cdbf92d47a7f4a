import type { ReactNode } from 'react';
import { asArray, asString, isObject, type JsonObject } from '../../core/document/json';
import type { Block } from '../../core/run/reply';
import { Markdown } from './Markdown';
import { Card, CutOff, WebLink } from './parts';
import styles from './transcript.module.css';

export function citationsOf({ content }: Block): JsonObject[] {
  return asArray(content.citations).filter(isObject);
}

/** One text block, or the several into which citations split a passage. */
export function TextView({ blocks }: { blocks: readonly Block[] }): ReactNode {
  const citations: JsonObject[] = [];
  let passage = '';
  for (const block of blocks) {
    const text = asString(block.content.text) ?? '';
    const marks = citationsOf(block).map((citation) => ` [${citations.push(citation)}]`);
    const end = text.trimEnd().length;
    passage += text.slice(0, end) + marks.join('') + text.slice(end);
  }

  return (
    <Card
      type="text"
      name={blocks.length > 1 ? `${blocks.length} blocks` : undefined}
      status={blocks.at(-1)?.state === 'cut-off' && <CutOff />}
    >
      <Markdown text={passage} />
      {citations.length > 0 && (
        <ol aria-label="Citations" className={styles.list}>
          {citations.map((citation, index) => (
            <Citation key={index} citation={citation} />
          ))}
        </ol>
      )}
    </Card>
  );
}

function Citation({
  citation: { url, source, title, document_title, cited_text },
}: {
  citation: JsonObject;
}): ReactNode {
  const address = asString(url ?? source);
  return (
    <li>
      <WebLink href={address}>{asString(title ?? document_title) ?? address ?? 'Document'}</WebLink>
      <q className={styles.quote}>{asString(cited_text)?.trim()}</q>
    </li>
  );
}
