import { API_LIMITS } from './limits';
import { SOURCES } from './sources';

export const HOST_IDS = ['api', 'bedrock', 'bedrock-converse', 'google-cloud', 'foundry', 'claude-code'] as const;
export type HostId = (typeof HOST_IDS)[number];

/** Something that a host does not have. `caveat` says why that is not certain. */
export interface Lack {
  /** The start of a tool's `type`, or a field of a tool or a request. */
  readonly feature: string;
  readonly caveat?: string;
}

/** Where a request is sent. What it does not say here, it shares with the Claude API. */
export interface Host {
  readonly id: HostId;
  readonly label: string;
  readonly source: string;
  /** Hosts that take the same model ids share a platform. */
  readonly platform: 'anthropic' | 'bedrock' | 'google' | 'foundry';
  readonly lacks: readonly Lack[];
  /** Models that the Claude API has retired may still be served. */
  readonly keepsRetiredModels?: true;
  readonly nameLength: number;
}

const lacking = (features: readonly string[], caveat?: string): Lack[] =>
  features.map((feature) => ({ feature, caveat }));

const NEEDS_ANTHROPIC_SERVERS = ['web_fetch', 'code_execution', 'mcp_toolset', 'mcp_servers'];
const MAY_HAVE_COME = 'It had not in August 2026, and nothing later is published.';

const API = { platform: 'anthropic', lacks: [], nameLength: API_LIMITS.nameLength } as const;
const BEDROCK = {
  ...API,
  platform: 'bedrock',
  source: SOURCES.bedrock,
  keepsRetiredModels: true,
  lacks: [
    ...lacking([...NEEDS_ANTHROPIC_SERVERS, 'web_search', 'advisor']),
    ...lacking(['browser_toolset'], MAY_HAVE_COME),
    ...lacking(['cache_control'], 'InvokeModel takes breakpoints on blocks only.'),
  ],
} as const;

export const HOSTS: Readonly<Record<HostId, Host>> = {
  api: { ...API, id: 'api', label: 'Claude API', source: SOURCES.defineTools },
  bedrock: { ...BEDROCK, id: 'bedrock', label: 'Bedrock' },
  'bedrock-converse': {
    ...BEDROCK,
    id: 'bedrock-converse',
    label: 'Bedrock Converse',
    source: SOURCES.converse,
    lacks: [...BEDROCK.lacks, ...lacking(['tool_search'])],
    nameLength: API_LIMITS.portableNameLength,
  },
  'google-cloud': {
    ...API,
    id: 'google-cloud',
    label: 'Google Cloud',
    source: SOURCES.googleCloud,
    platform: 'google',
    keepsRetiredModels: true,
    lacks: lacking([...NEEDS_ANTHROPIC_SERVERS, 'advisor']),
  },
  foundry: {
    ...API,
    id: 'foundry',
    label: 'Foundry',
    source: SOURCES.foundry,
    platform: 'foundry',
    lacks: [
      ...lacking(['advisor']),
      ...lacking(['computer_toolset', 'browser_toolset'], MAY_HAVE_COME),
      ...lacking(
        [...NEEDS_ANTHROPIC_SERVERS, 'web_search', 'tool_search'],
        'A deployment that Azure hosts does not, and one that Anthropic hosts does.',
      ),
    ],
  },
  'claude-code': { ...API, id: 'claude-code', label: 'Claude Code', source: SOURCES.claudeCode },
};

/** The host that a body's `anthropic_version` shows, as in `bedrock-2023-05-31`. */
export function hostByVersion(version: unknown): HostId | undefined {
  if (typeof version !== 'string') return undefined;
  return version.startsWith('bedrock') ? 'bedrock' : version.startsWith('vertex') ? 'google-cloud' : undefined;
}

export function lackOf(host: Host, feature: string): Lack | undefined {
  return host.lacks.find((lack) => feature.startsWith(lack.feature));
}

/** Bedrock documents `strict` up to this generation, and was reported refusing it on later ones up to 5.5. */
export const LAST_BEDROCK_STRICT_VERSION = 4.6;

/** What Claude Code and the Agent SDK do to an MCP tool. */
export const CLAUDE_CODE = {
  /** `mcp__` and `__`, which stand round the server's name. */
  prefixLength: 7,
  /** From user reports. The docs still give the older figure. */
  descriptionLength: 4096,
  olderDescriptionLength: 2048,
  olderUntil: '2.1.296',
} as const;

export function nameInClaudeCode(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}
