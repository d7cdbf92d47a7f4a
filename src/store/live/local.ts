import { type CallReply, ServerFailure, type ServerStatus } from '../../core/live/server';
import type { Offer } from '../../core/served';
import { messageOf } from '../../core/words';
import type { App } from '../app';
import { SERVED } from '../served';
import { LIVE } from './live';

/** Uses the server that `toolwright serve` runs. Its tools reach the workspace with the project's. */
export async function attachLocalServer(app: App, { project }: Offer): Promise<void> {
  const served = app.part(SERVED);
  const { store, attach } = app.part(LIVE);
  let asked = 0;
  let earlierSaves: number | undefined;

  const signal = attach({
    kind: 'local',
    catalogueIn: (workspace) => (workspace.project?.id === project?.id ? workspace.project?.name : undefined),
    async call(name, input, stop) {
      const reply = await served.call<CallReply>('POST /server/call', { name, input }, stop).catch((error: unknown) => {
        throw new ServerFailure(`${messageOf(error)} If it got the call, that may have taken effect.`);
      });
      if ('trouble' in reply) throw new ServerFailure(reply.trouble.message, reply.trouble.log);
      return reply.result;
    },
    restart: () => served.call('POST /server/restart').then(refresh, refresh),
    refresh,
  });

  async function refresh(): Promise<void> {
    const turn = ++asked;
    // If `serve` itself has gone, the project's bar says so.
    const status = await served.call<ServerStatus>('GET /server').catch(() => undefined);
    if (!status || turn !== asked || signal.aborted) return;
    const before = store.getState();
    const listing = status.listing && status.listing.text !== before.listing?.text ? status.listing : before.listing;
    // That an edit arrived is no news to a page that was opened since.
    earlierSaves ??= status.save?.missing.length === 0 ? status.save.count : 0;
    const save = status.save?.count === earlierSaves && status.save.missing.length === 0 ? undefined : status.save;
    store.setState({ ...status, listing, save, link: before.link, allowed: before.allowed }, true);
  }

  served.on('server', () => void refresh(), signal);
  await refresh();
}
