import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import getPort, { portNumbers } from 'get-port';
import { messageOf } from '../../core/words';
import { endpointFromEnvironment } from '../environment';
import { createSiteServer } from './server';

const HOST = '127.0.0.1';
/** The build puts the site beside the folder that this file is bundled into. */
const SITE_FOLDER = fileURLToPath(new URL('../site', import.meta.url));

interface ServeOptions {
  readonly port: number | undefined;
  readonly defaultPort: number;
}

export async function serve({ port, defaultPort }: ServeOptions): Promise<void> {
  if (!existsSync(SITE_FOLDER)) throw new Error('The site has not been built. Run `npm run build`.');
  const endpoint = endpointFromEnvironment();
  const proxy = endpoint && { ...endpoint, token: randomBytes(32).toString('base64url') };
  const wanted = port ?? (await getPort({ host: HOST, port: portNumbers(defaultPort, defaultPort + 100) }));
  const actual = await listen(createSiteServer(SITE_FOLDER, proxy), wanted);

  if (port === undefined && actual !== defaultPort) {
    console.error(
      `Warning: port ${defaultPort} is in use, so this is on port ${actual}. Browser storage belongs to an address: ` +
        `workspaces saved at http://${HOST}:${defaultPort}/ are safe, but will not show here.`,
    );
  }
  console.log(`Toolwright is at http://${HOST}:${actual}/${proxy ? `#token=${proxy.token}` : ''}`);
  if (proxy) {
    console.log(`That link lets the page use your key with ${new URL(proxy.baseUrl).host}. The key stays here.`);
  }
  console.log('Press Ctrl+C to stop.');
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new Error(`Cannot use port ${port} (${messageOf(error)}). Choose another with --port.`);
  }
  return (server.address() as AddressInfo).port;
}
