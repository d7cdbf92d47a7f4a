import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import getPort, { portNumbers } from 'get-port';
import sirv from 'sirv';
import type { Snapshot } from '../../core/sync/snapshot';
import { plural } from '../../core/words';
import { type Endpoint, endpointFromEnvironment } from '../environment';
import { printable } from '../terminal';
import { createEvents, type Events, localRoute } from './local';
import type { McpFeature } from './mcp-feature';
import type { ServedProject } from './project';
import { forward, secretsInContent } from './proxy';
import { refuse } from './refusal';
import { createLocalServer, type Handler, HOST, listen } from './server';
import { newToken } from './token';

/** The build puts the site beside the folder that this file is bundled into. */
const SITE_FOLDER = fileURLToPath(new URL('../site', import.meta.url));

interface ServeOptions {
  /** The folder or file to open. */
  readonly path: string | undefined;
  /** The MCP server to start, with its arguments. Empty if there is none. */
  readonly command: readonly string[];
  readonly port: number | undefined;
  readonly defaultPort: number;
}

export async function serve({ path, command, port, defaultPort }: ServeOptions): Promise<void> {
  if (!existsSync(SITE_FOLDER)) throw new Error('The site has not been built. Run `npm run build`.');
  const endpoint = endpointFromEnvironment();
  const token = newToken();
  const events = createEvents();
  const project =
    path !== undefined || command.length > 0
      ? await (await import('./project')).serveProject(path, command, events)
      : undefined;
  const mcp = project && command.length > 0 ? await startServerOf(project, command, events, endpoint) : undefined;
  const features = [project, mcp].filter((feature) => feature !== undefined);
  const local = localRoute({ token, hasKey: endpoint !== undefined, features, events });
  const server = createLocalServer({ '/anthropic': apiRoute(endpoint, token), '/local': local }, siteRoute());
  const wanted = port ?? (await getPort({ host: HOST, port: portNumbers(defaultPort, defaultPort + 100) }));
  const actual = await listen(server, wanted).catch(async (error: unknown) => {
    await mcp?.close();
    throw error;
  });

  if (port === undefined && actual !== defaultPort) {
    console.error(
      `Warning: port ${defaultPort} is in use, so this is on port ${actual}. Browser storage belongs to an address: ` +
        `workspaces saved at http://${HOST}:${defaultPort}/ are safe, but will not show here.`,
    );
  }
  console.log(`Toolwright is at http://${HOST}:${actual}/${endpoint || features.length > 0 ? `#token=${token}` : ''}`);
  if (project) console.log(printable(summaryOf(project.name, await project.look())));
  if (endpoint) {
    console.log(`That link lets the page use your key with ${new URL(endpoint.baseUrl).host}. The key stays here.`);
  }
  console.log('Press Ctrl+C to stop.');
}

async function startServerOf(
  project: ServedProject,
  command: readonly string[],
  events: Events,
  endpoint: Endpoint | undefined,
): Promise<McpFeature> {
  const { startMcp } = await import('./mcp-feature');
  const secrets = endpoint ? secretsInContent(endpoint) : [];
  const mcp = await startMcp({ command, events, secrets, onListed: (tools) => project.setListed(tools) });
  project.onSaved(mcp.afterSave);
  return mcp;
}

function summaryOf(name: string, { tools, gaps, hasFiles }: Snapshot): string {
  const found =
    tools.length > 0
      ? `It opens the ${plural(tools.length, 'tool')} of ${name}.`
      : `No tools were found in ${name} yet.`;
  const unread = gaps.length > 0 && `${plural(gaps.length, 'place')} could not be read, which the page lists.`;
  return [found, unread, hasFiles && 'Files change only when you save to them.'].filter(Boolean).join(' ');
}

export function apiRoute(endpoint: Endpoint | undefined, token: string): Handler {
  const tokenAdvice = 'Open the link that it printed last.';
  const passes = /^(accept|content-type|anthropic-version|anthropic-beta)$/;
  return (request, response) =>
    endpoint
      ? forward(request, response, { ...endpoint, token, tokenAdvice, passes })
      : refuse(response, 401, 'The local server has no key. Set ANTHROPIC_API_KEY and start it again.');
}

function siteRoute(): Handler {
  // `dev` looks each file up when it is asked for, so the server outlives a rebuild or an upgrade.
  const sendFile = sirv(SITE_FOLDER, {
    dev: true,
    etag: true,
    setHeaders(response, path) {
      // An asset is named by its content, so a reload need not ask about each of a hundred again.
      if (path.startsWith('/assets/')) response.setHeader('cache-control', 'max-age=31536000, immutable');
    },
  });
  return (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return refuse(response, 404, 'The site has only files to read.');
    }
    // Nothing on the site needs ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    sendFile(request, response, () => refuse(response, 404, 'The site has no such file.'));
  };
}
