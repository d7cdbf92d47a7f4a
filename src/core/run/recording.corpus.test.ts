import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exchangesIn } from '../formats/log';
import { readTools } from '../formats/read';
import { requestOf } from './conversation';
import { blocksIn } from './recorded-turn';
import { conversationsIn } from './recording';

const FOLDER = join(process.env.CORPUS_DIR, 'recorded/exchanges');
const LOGS = readdirSync(FOLDER)
  .map((name) => [name, readFileSync(join(FOLDER, name), 'utf8')])
  .filter(([, text]) => JSON.parse(text).interactions.some(({ request }) => request?.tools));

/** Every block in order, whichever message holds it. */
const blocksOf = ({ messages }) =>
  messages.flatMap(({ role, content }) =>
    blocksIn(content).map(({ type, text, input, tool_use_id }) => [role, type, text, input, tool_use_id]),
  );

test.each(LOGS)('%s opens as conversations that send what was sent', async (_, text) => {
  const imported = await readTools(text);
  const exchanges = exchangesIn(imported, imported.source.value);
  const { conversations } = conversationsIn(exchanges);
  const sent = conversations.flatMap((each) => each.turns.map((_turn, index) => blocksOf(requestOf(each, index))));
  expect(exchanges).toHaveLength(JSON.parse(text).interactions.length);
  for (const { request } of exchanges) expect(sent).toContainEqual(blocksOf(request));
});
