import { asJson, asString, valueAt } from '../core/document/json';
import { parseDocument, parseJson } from '../core/document/parse';
import { printCompact } from '../core/document/print';
import { type LocalServer, type Route, ServeError, TOPICS } from '../core/served';

const STOPPED = 'The local server has stopped. Start it again, and open the link that it prints.';

export function localServer(token: string): LocalServer {
  async function request(route: Route, body?: object, signal?: AbortSignal): Promise<Response> {
    const [method, path] = route.split(' ');
    const response = await fetch(`/local${path}`, {
      method,
      signal,
      headers: { authorization: `Bearer ${token}` },
      body: body && printCompact(asJson(body)),
    }).catch(stopped);
    if (response.ok) return response;
    const message = asString(valueAt(parseDocument(await response.text()).value, ['error', 'message']));
    throw new ServeError(message ?? `The local server answered ${response.status}.`, response.status);
  }

  return {
    async call<Reply>(route: Route, body?: object, signal?: AbortSignal): Promise<Reply> {
      return parseJson(await (await request(route, body, signal)).text().catch(stopped)) as Reply;
    },
    async listen(onTopic, signal) {
      const { body } = await request('GET /events', undefined, signal);
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let rest = '';
      for (;;) {
        const chunk = await reader?.read().catch(stopped);
        const lines = (rest + (chunk?.value ?? stopped())).split('\n');
        rest = lines.pop() ?? '';
        for (const topic of TOPICS) if (lines.includes(topic)) onTopic(topic);
      }
    },
  };
}

function stopped(): never {
  throw new ServeError(STOPPED);
}
