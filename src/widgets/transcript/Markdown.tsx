import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { WebLink } from './parts';
import styles from './transcript.module.css';

/** Parsing takes more than linear time on some texts, and recurses once for each level of quotes and lists. */
const LONGEST_PARSED = 20_000;
const ABSURD_NESTING = /(?:[>*+_[-] ?){200}/;

/** A reply's headings are not the page's, so they stay out of its outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const PLUGINS = [remarkGfm];
const COMPONENTS: Components = {
  a: ({ href, children }) => <WebLink href={href}>{children}</WebLink>,
  // Loading an image would tell its host what the model put in the address.
  img: ({ src, alt }) => <WebLink href={src}>[image{alt && `: ${alt}`}]</WebLink>,
  input: ({ checked }) => (checked ? '[x]' : '[ ]'),
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};

/** A model's text. HTML in it is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > LONGEST_PARSED || ABSURD_NESTING.test(text)) return <p className={styles.plain}>{text}</p>;
  return (
    <div className={styles.markdown}>
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
