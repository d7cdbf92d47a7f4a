import type { HostId } from './hosts';

/** What an id says, once a host's or a gateway's way of writing it is taken off. */
export interface Spelling {
  /** As the Claude API would write it, if it has such a model. */
  readonly plain: string;
  /** The host that writes ids this way. */
  readonly host?: HostId;
  /** Whether anyone but a gateway takes the id as it is written. */
  readonly isExact: boolean;
}

/** A region's prefix and an ARN are optional, and older models end in a revision. */
const BEDROCK_ID = /^(?:arn:.*\/)?(?:[a-z-]+\.)?anthropic\.(claude-.+?)(?:-v\d+(?::\w+)*)?$/;
const GOOGLE_ID = /^(?:.*\bpublishers\/anthropic\/models\/(claude-[^@]+)(?:@(\w+))?|(claude-[^@]+?)(?:-v\d)?@(\w+))$/;

export function spellingOf(id: string): Spelling {
  const bedrock = BEDROCK_ID.exec(id)?.[1];
  if (bedrock) return respelt(bedrock, 'bedrock');
  const [name, date] = GOOGLE_ID.exec(id)?.slice(1).filter(Boolean) ?? [];
  if (name) return respelt(date && /^\d+$/.test(date) ? `${name}-${date}` : name, 'google-cloud');
  // Gateways put the provider in front: `anthropic/…`, `bedrock/…`, `anthropic:…`.
  const rest = /^[\w-]+[/:](.+)/.exec(id)?.[1];
  return rest ? { ...spellingOf(rest), isExact: false } : respelt(id);
}

function respelt(written: string, host?: HostId): Spelling {
  const plain = written
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, '')
    .replace(/[\s._]+/g, '-')
    .replace(/^(?=haiku|sonnet|opus|fable|mythos)/, 'claude-')
    // The line came after the number until Claude 3.7.
    .replace(/^claude-([4-9](?:-\d)?)-([a-z]+)/, 'claude-$2-$1');
  return { plain, host, isExact: plain === written };
}
