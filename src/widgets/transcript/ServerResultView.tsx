import type { ReactNode } from 'react';
import {
  asArray,
  asObject,
  asString,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../../core/document/json';
import { plural } from '../../core/words';
import { Badge } from '../../ui/Badge';
import { CodeBlock } from '../../ui/CodeBlock';
import { LazyDisclosure } from '../../ui/Disclosure';
import { Card, JsonView, WebLink } from './parts';
import styles from './transcript.module.css';

/** The result of a tool that ran on Anthropic's side. */
export function ServerResultView({ content: block }: { content: JsonObject }): ReactNode {
  const errorCode = asString(valueAt(block, ['content', 'error_code']));
  const status = (errorCode || block.is_error === true) && <Badge tone="error">{errorCode ?? 'error'}</Badge>;
  const summary = summarise(block.content);
  const json = <JsonView label="Result" value={block} />;
  return (
    <Card type={asString(block.type) ?? ''} status={status}>
      {summary}
      {summary ? <LazyDisclosure summary="JSON">{json}</LazyDisclosure> : json}
    </Card>
  );
}

/** Nothing for a result whose JSON says it best. */
function summarise(content: Json | undefined): ReactNode {
  if (isArray(content)) {
    const pages = content.filter(isObject).filter(({ url }) => url);
    return pages.length > 0 && <Pages pages={pages} />;
  }
  const result = asObject(content) ?? {};
  if (result.tool_references) return <FoundTools references={asArray(result.tool_references)} />;
  if (typeof result.stdout === 'string') return <Output result={result} />;
  const url = asString(result.url);
  return url && <WebLink href={url}>{asString(valueAt(result, ['content', 'title'])) ?? url}</WebLink>;
}

function Pages({ pages }: { pages: readonly JsonObject[] }): ReactNode {
  return (
    <LazyDisclosure summary={plural(pages.length, 'page')}>
      <ol className={styles.list}>
        {pages.map(({ url, title }, index) => (
          <li key={index}>
            <WebLink href={asString(url)}>{asString(title) ?? asString(url)}</WebLink>
          </li>
        ))}
      </ol>
    </LazyDisclosure>
  );
}

function FoundTools({ references }: { references: readonly Json[] }): ReactNode {
  if (references.length === 0) return <p>The search found no tool.</p>;
  const names = references.map((reference) => asString(valueAt(reference, ['tool_name'])));
  return (
    <p>
      Found {plural(names.length, 'tool')}: <code>{names.join(', ')}</code>
    </p>
  );
}

function Output({ result: { stdout, stderr, return_code } }: { result: JsonObject }): ReactNode {
  const printed = [stdout, stderr].map((stream) => asString(stream)?.trimEnd()).filter(Boolean);
  return (
    <>
      {printed.length > 0 && <CodeBlock label="Output" text={printed.join('\n')} className={styles.code} />}
      {typeof return_code === 'number' && <p className="muted-detail">Exit code {return_code}</p>}
    </>
  );
}
