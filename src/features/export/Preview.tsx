import type { ReactNode } from 'react';
import { formatCount, plural } from '../../core/words';
import { CodeBlock } from '../../ui/CodeBlock';
import styles from './ExportDialog.module.css';
import { countLines, type ExportFile } from './formats';

/** About a thousand lines. Drawing the megabytes that a large catalogue gives would stall the dialog. */
const PREVIEW_CHARACTERS = 40_000;
/** Strings, comments and the main keywords, as far as the generated TypeScript, Python and shell need. */
const CODE_TOKEN =
  /("(?:[^"\\\n]|\\.)*"|(?<!\S)(?:\/\/|#) .*|\/\*\*[^]*?\*\/|\b(?:async|await|class|const|def|export|for|from|function|if|import|interface|return)(?= ))/;

export function Preview({ file: { name, language, text, lineCount, losses } }: { file: ExportFile }): ReactNode {
  const isCut = text.length > PREVIEW_CHARACTERS;
  const shown = isCut ? text.slice(0, text.lastIndexOf('\n', PREVIEW_CHARACTERS) + 1) : text;
  const label = `Preview of ${name}`;
  return (
    <>
      {language === 'json' ? (
        <CodeBlock label={label} text={shown} json className={styles.preview} />
      ) : (
        <pre role="group" aria-label={label} tabIndex={0} className={styles.preview}>
          {coloured(shown)}
        </pre>
      )}
      {isCut && (
        <p className="muted-small">
          The preview shows the first {formatCount(countLines(shown))} of {plural(lineCount, 'line')}. Copy and Download
          give all of them.
        </p>
      )}
      {losses.length > 0 && (
        <section aria-label="Changed or left out" tabIndex={0} className={styles.losses}>
          <h3>Changed or left out</h3>
          <ul>
            {losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function coloured(code: string): ReactNode[] {
  // Splitting keeps what the pattern captures, at the odd indexes.
  return code.split(CODE_TOKEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const kind = (part.startsWith('"') && styles.string) || (/^\w/.test(part) && styles.keyword) || 'muted';
    return (
      <span key={index} className={kind}>
        {part}
      </span>
    );
  });
}
