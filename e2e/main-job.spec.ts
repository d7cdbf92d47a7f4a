import { catalogue } from '../scripts/bench/catalogue.js';
import { doTheMainJob } from './support/main-job';
import { test } from './support/playground';

test('60 tools are imported, edited, checked, tried, reloaded and exported @firefox', async ({ page, api }) => {
  const tools = catalogue(60, []).map(({ input_schema, ...rest }) => ({ ...rest, inputSchema: input_schema }));
  await doTheMainJob(page, api, JSON.stringify({ tools }));
});
