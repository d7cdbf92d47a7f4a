import type { Offer } from '../core/served';
import type { App } from './app';
import { SERVED } from './served';

/** Asks `toolwright serve` what it has, and starts the parts of the page that use it. */
export async function greet(app: App, isFromLink: boolean): Promise<Offer | undefined> {
  const offer = await app.part(SERVED).connect();
  if (offer?.project) await (await import('./project/open-served')).openServed(app, offer.project, isFromLink);
  if (offer?.hasServer) await (await import('./live/local')).attachLocalServer(app, offer);
  return offer;
}
