import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { asObject, asString, type JsonObject } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import { asSent, type LiveReport, type ToolResult } from '../../core/run/conversation';
import { plural } from '../../core/words';
import { Badge } from '../../ui/Badge';
import { CodeBlock } from '../../ui/CodeBlock';
import { LazyDisclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/notices';
import styles from './result.module.css';

/** Laying out more than this would hold up the page. */
const SHOWN = { characters: 50_000, blocks: 200 };
const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

/** A tool's result as the model gets it. Text stays text, and nothing in it is fetched. */
export function ResultView({ result }: { result: ToolResult }): ReactNode {
  const { content } = asSent(result);
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content || '(empty)' }] : content;
  return (
    <div className={styles.result}>
      {blocks.slice(0, SHOWN.blocks).map((block, index) => (
        <Part key={index} block={block} />
      ))}
      {blocks.length > SHOWN.blocks && <Unshown what={plural(blocks.length - SHOWN.blocks, 'more block')} />}
      {result.live && <Report report={result.live} />}
    </div>
  );
}

export function ResultBadges({ result: { isError, live } }: { result: ToolResult }): ReactNode {
  if (live?.outcome === 'refused') return <Badge>refused</Badge>;
  if (live?.outcome === 'failed') return <Badge tone="error">no answer</Badge>;
  return (
    <>
      {live && <Badge>from the server</Badge>}
      {isError && <Badge tone="error">error</Badge>}
      {live?.fitsSchema && (
        <Badge tone="ok" icon={Check}>
          fits outputSchema
        </Badge>
      )}
    </>
  );
}

function Part({ block }: { block: JsonObject }): ReactNode {
  const { type, media_type, data } = asObject(block.source) ?? {};
  if (type === 'base64' && typeof data === 'string' && typeof media_type === 'string') {
    const what = `${media_type}, ${Math.ceil((data.length * 0.75) / 1000)} kB`;
    if (!PICTURE.test(media_type)) return <p className="muted-detail">A document: {what}</p>;
    return <img src={`data:${media_type};base64,${data}`} alt={`The tool returned an image: ${what}`} title={what} />;
  }
  const text = asString(block.text) ?? printJson(block);
  return (
    <>
      <pre tabIndex={0}>{text.slice(0, SHOWN.characters)}</pre>
      {text.length > SHOWN.characters && <Unshown what={plural(text.length - SHOWN.characters, 'more character')} />}
    </>
  );
}

function Unshown({ what }: { what: string }): ReactNode {
  return <p className="muted-detail">Not shown, but part of the result: {what}.</p>;
}

function Report({ report: { structured, problems, log } }: { report: LiveReport }): ReactNode {
  return (
    <>
      {problems.length > 0 && (
        <Notice tone="warning">
          {problems.map((problem, index) => (
            <p key={index}>{problem}</p>
          ))}
        </Notice>
      )}
      {structured && (
        <LazyDisclosure summary="Structured content">
          <Structured json={structured} />
        </LazyDisclosure>
      )}
      {log && <ServerLog log={log} />}
    </>
  );
}

function Structured({ json }: { json: string }): ReactNode {
  if (json.length > SHOWN.characters) return <Part block={{ text: json }} />;
  const text = printJson(parseDocument(json).value ?? null);
  return <CodeBlock json label="Structured content" text={text} className={styles.code} />;
}

export function ServerLog({ log }: { log: string }): ReactNode {
  return (
    <div className={styles.result}>
      <p className="muted-detail">The end of the server’s log, which the model is not sent:</p>
      <div className={styles.log} role="group" aria-label="Server log" tabIndex={0}>
        <samp>{log.trimEnd()}</samp>
      </div>
    </div>
  );
}
