import { tidyBaseUrl } from '../../core/run/endpoint';
import { plural } from '../../core/words';
import { endpointFromEnvironment } from '../environment';
import { forward, type ProxyOptions } from '../serve/proxy';
import { REFUSED } from '../serve/refusal';
import { createLocalServer, HOST, listen } from '../serve/server';
import { newToken } from '../serve/token';
import { printable } from '../terminal';
import { environmentFor, runProgram } from './program';
import { openRecorder } from './recorder';
import { STAND_IN } from './stand-in';

/** The program is the user's own, so all its headers go on but its credentials and those of this one hop. */
const PASSES =
  /^(?!(authorization|x-api-key|host|connection|keep-alive|upgrade|expect|te|trailer|content-length|(accept|transfer)-encoding|proxy-.*|http2-settings)$)/;
const TOKEN_ADVICE = 'The program must take its key from ANTHROPIC_API_KEY, which "toolwright record" sets.';
const NOTHING_CAME = `No request came. The program may:
  - have ended before it called Claude;
  - set its own base URL, or load a .env file over ANTHROPIC_BASE_URL;
  - call Bedrock, Google Cloud, Foundry or another provider;
  - run in a container or on another machine, which neither the variable nor ${HOST} reaches.`;

export async function record(command: [string, ...string[]], out: string): Promise<void> {
  const endpoint = endpointFromEnvironment() ?? STAND_IN;
  const token = newToken();
  const recorder = openRecorder(out, endpoint, token);
  const proxy: ProxyOptions = {
    ...endpoint,
    baseUrl: tidyBaseUrl(endpoint.baseUrl),
    fetch: recorder.fetch,
    token,
    tokenAdvice: TOKEN_ADVICE,
    passes: PASSES,
  };

  const server = createLocalServer({}, (request, response) => {
    // The AI SDK counts /v1 as part of the base URL, and so leaves it out.
    if (!request.url?.startsWith('/v1/')) request.url = `/v1${request.url}`;
    return forward(request, response, proxy);
  });
  const refusals = new Set<string>();
  server.prependListener('request', (_request, response) =>
    response.on(REFUSED, (reason: string) => refusals.add(reason)),
  );

  try {
    const env = environmentFor(`http://${HOST}:${await listen(server, 0)}`, token);
    process.exitCode = await runProgram(command, env);
  } finally {
    server.close().closeAllConnections();
  }

  const { count, faults } = await recorder.close();
  const standIn = endpoint === STAND_IN ? ' There is no key, so the replies were stand-ins.' : '';
  const notes = [
    ...(count > 0 ? [`Recorded ${plural(count, 'exchange')} in ${printable(out)}.${standIn}`] : []),
    ...faults.map((fault) => `An exchange was not recorded: ${printable(fault)}`),
    ...[...refusals].map((reason) => `A request was refused. ${printable(reason)}`),
  ];
  for (const note of notes.length > 0 ? notes : [NOTHING_CAME]) console.error(`toolwright: ${note}`);
}
