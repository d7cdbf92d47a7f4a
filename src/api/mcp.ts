import './zod-without-eval';
import type { Client } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { Json } from '../core/document/json';
import { checkToolCount, ImportError } from '../core/formats/import-error';
import type { McpEndpoint, McpListing } from '../core/formats/mcp';
import { checkSize } from '../core/formats/text/decode';
import { INPUT_LIMITS } from '../core/input-limits';
import { connectOverHttp, explainMcpFailure } from './mcp-connect';
import { exactText } from './mcp-numbers';

/** The client's own `listTools` refuses a whole page for one bad tool, and reorders the keys of the others. */
const PAGE = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

export function listOverHttp(endpoint: McpEndpoint, signal?: AbortSignal): Promise<McpListing> {
  return listAndClose(connectOverHttp(endpoint, signal), signal);
}

/** No tool is called. Throws only `ImportError`. */
export async function listAndClose(connecting: Promise<Client>, signal?: AbortSignal): Promise<McpListing> {
  let client: Client | undefined;
  try {
    client = await connecting;
    return await listingOf(client, signal);
  } catch (error) {
    throw error instanceof ImportError ? error : new ImportError(explainMcpFailure(error));
  } finally {
    await client?.close();
  }
}

export async function listingOf(client: Client, signal?: AbortSignal): Promise<McpListing> {
  if (!client.getServerCapabilities()?.tools) throw new ImportError('This server offers no tools.');
  return { server: client.getServerVersion()?.name, text: exactText({ tools: await allPages(client, signal) }) };
}

async function allPages(client: Client, signal?: AbortSignal): Promise<Json[]> {
  const tools: Json[] = [];
  const cursors = new Set<string>();
  let size = 0;
  let cursor: string | undefined;
  let firstPage: string | undefined;
  for (;;) {
    const page = await client.request({ method: 'tools/list', params: { cursor } }, PAGE, { signal });
    const text = JSON.stringify(page.tools);
    // An empty cursor is a cursor. Some servers end their list with one all the same, and then start over.
    if (cursor === '' && (text === firstPage || (page.tools.length === 0 && !page.nextCursor))) return tools;
    firstPage ??= text;
    size += text.length;
    checkSize(size);
    checkToolCount(tools.length + page.tools.length);
    tools.push(...(page.tools as Json[]));

    const next = page.nextCursor ?? undefined;
    if (next === undefined) return tools;
    if (cursors.has(next) || cursors.size > INPUT_LIMITS.tools) {
      throw new ImportError("The server's list never ends: it keeps offering another page.");
    }
    cursors.add(next);
    cursor = next;
  }
}
