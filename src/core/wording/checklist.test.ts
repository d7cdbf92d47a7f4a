import { describe, expect, it } from 'vitest';
import { checklistOf, coveredAspects } from './checklist';
import phrasings from './fixtures/phrasings.json';

const OPENING = 'Looks up a parcel by its tracking number.';
const toolWith = (description) => ({ name: 'track_parcel', description });
const after = (text) => toolWith(`${OPENING}${text.includes('\n') ? '\n\n' : ' '}${text}`);

describe.each(Object.entries(phrasings))('%s', (aspect, { earns, earnsNot }) => {
  it.each(earns)('is earned by %j', (text) => expect(coveredAspects(after(text))).toContain(aspect));
  it.each(earnsNot)('is not earned by %j', (text) => expect(coveredAspects(after(text))).not.toContain(aspect));
});

it('shows the sentence that earned each aspect, as it was written', () => {
  const description = `${OPENING} Use it when a customer asks, e.g. about a delay. Not for
    pallets.

    Args:
        output: Where to write, which returns nothing to the caller.

    Returns:
        The latest **scan**.

    Raises:
        KeyError: For an unknown number.`;
  expect(checklistOf(toolWith(description)).evidence).toEqual({
    purpose: OPENING,
    when: 'Use it when a customer asks, e.g. about a delay.',
    'when-not': 'Not for\n    pallets.',
    returns: 'The latest **scan**.',
    limits: 'KeyError: For an unknown number.',
  });
});

it.each([
  '',
  'Tracks a parcel.',
  'TODO: describe this tool',
  'A helpful tool. Use this when needed. Returns the result. May fail.',
  'This tool does stuff.',
])('credits nothing to %j', (description) => {
  expect(coveredAspects(toolWith(description))).toEqual([]);
});

it.each([
  '根据运单号查询包裹的当前位置，返回 JSON。',
  'Возвращает местоположение посылки по номеру.',
  'Obtiene el estado de un paquete a partir del número de seguimiento.',
  'Liefert den Status einer Sendung in der Filiale an.',
  'Renvoie la position du colis.',
  'Hakee paketin sijainnin seurantanumeron perusteella ja palauttaa tilan.',
  'Buscar productos',
  'Obtiene el tiempo en Los Angeles',
  'Wetter von Berlin für morgen',
])('knows that %j is not English', (description) => {
  expect(checklistOf(toolWith(description))).toEqual({ isEnglish: false, evidence: {} });
});

it.each([
  'Notion | Retrieve a user\nError Responses:\n400: 400',
  'Retrieves a user.\nErrors:\n- 400: Bad request\n- 404 Not Found\n\nResponses:\n200: OK',
])('credits nothing to the bare statuses in %j', (description) => {
  expect(coveredAspects(toolWith(description))).toEqual(['purpose']);
});

it.each([
  'Stock prices',
  'Gets weather in Los Angeles',
  'Weather data: temperature, humidity, wind, pressure',
  'Las Vegas hotel prices',
  'Flights to Rio de Janeiro',
  'Lists MIT licences',
  'Sends a message, e.g. a reminder',
  'Current stock price quote lookup service',
  'Finds cafés in São Paulo by name.',
  'Searches 小红书 for posts about a topic.',
])('takes %j for English', (description) => expect(checklistOf(toolWith(description)).isEnglish).toBe(true));
