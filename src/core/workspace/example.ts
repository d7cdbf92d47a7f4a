import type { JsonObject } from '../document/json';
import { printJson } from '../document/print';
import type { CaseDraft } from './cases';
import { labelOf } from './tools';
import { DEFAULT_SETTINGS, newId, newTool, newWorkspace, type Workspace } from './workspace';

const TOOLS: readonly JsonObject[] = [
  {
    name: 'track_parcel',
    description:
      'Looks up where one parcel is now. Use it when the customer gives a tracking id and asks where the parcel is or when it will arrive. Do not use it without an id: call find_parcels first. Returns the status, the last scan and the expected delivery date. Fails with not_found for parcels older than 90 days.',
    input_schema: {
      type: 'object',
      properties: {
        parcel_id: { type: 'string', pattern: '^PX-\\d{4}$', description: 'The tracking id, such as PX-8841.' },
      },
      required: ['parcel_id'],
    },
  },
  {
    name: 'book_pickup',
    description:
      'Books a courier to collect parcels from a saved address. Use it when the customer asks for a collection on a given day. Returns the booking id and the time window. Pickups can be booked at most 14 days ahead.',
    strict: true,
    input_schema: {
      type: 'object',
      properties: {
        address_id: { type: 'string', description: 'A saved address, such as ADR-204.' },
        date: { type: 'string', format: 'date', description: 'The day of the collection.' },
        slot: { type: 'string', enum: ['morning', 'afternoon'], description: 'The part of the day to collect in.' },
        parcels: { type: 'integer', default: 1, description: 'How many parcels to collect.' },
      },
      required: ['address_id', 'date', 'slot'],
      additionalProperties: false,
    },
  },
  {
    name: 'quote_shipping',
    description:
      'Calculates the price of shipping one parcel. Use it when the customer asks what sending something would cost. Do not use it to arrange a collection: that is book_pickup. Returns the price in euros and the usual days in transit. Parcels over 30 kg are refused.',
    input_schema: {
      type: 'object',
      properties: {
        weight_kg: { type: 'number', exclusiveMinimum: 0, maximum: 30, description: 'The packed weight in kilograms.' },
        destination: { type: 'string', description: 'The city that the parcel goes to, such as Lisbon.' },
        service: {
          type: 'string',
          enum: ['standard', 'express'],
          default: 'standard',
          description: 'Express arrives the next working day; standard takes up to five.',
        },
      },
      required: ['weight_kg', 'destination'],
    },
  },
  // Left unfinished, so that a first visit has something to fix.
  {
    name: 'find_parcels',
    description: 'Searches orders.',
    input_schema: {
      type: 'object',
      properties: {
        email: { type: 'string', format: 'email', description: 'The address that the order was placed with.' },
        limit: { type: 'integer', default: '20', description: 'The most parcels to list.' },
      },
      required: ['email'],
    },
  },
];

const TRACK = 'Where is parcel PX-8841?';
const QUOTE = 'What would express shipping cost for 4 kg to Lisbon?';
const BOOK = 'Book a morning pickup from ADR-204 on 2027-03-15.';

const TASK: CaseDraft = {
  name: 'Quotes a parcel, then books its pickup',
  prompt: 'Quote shipping 2 kg to Porto, then book a morning pickup from ADR-204 on 2027-03-15.',
  mocks: [
    { tool: 'quote_shipping', content: '{"price_eur": 6.9, "days": 3}', isError: false },
    { tool: 'book_pickup', content: '{"booking_id": "BK-5120", "window": "08:00-12:00"}', isError: false },
  ],
  eventually: [
    { tool: 'quote_shipping', input: { weight_kg: 2, destination: { $contains: 'Porto' } } },
    { tool: 'book_pickup', input: { address_id: 'ADR-204', slot: 'morning' } },
  ],
  reply: { $contains: 'BK-5120' },
};

/** What a first visit opens. */
export function exampleWorkspace(): Workspace {
  const webSearch = newTool(printJson({ type: 'web_search_20260318', name: 'web_search', max_uses: 3 }));
  return {
    ...newWorkspace('Parcel support'),
    tools: [...TOOLS.map((tool) => newTool(printJson(tool))), { ...webSearch, enabled: false }],
    settings: { ...DEFAULT_SETTINGS, system: 'You help the customers of a parcel carrier. Be brief.' },
    suggestedPrompts: [TRACK, QUOTE, BOOK],
    cases: [
      { prompt: TRACK, expect: [{ tool: 'track_parcel', input: { parcel_id: 'PX-8841' } }] },
      { prompt: QUOTE, expect: [{ tool: 'quote_shipping', input: { weight_kg: 4, service: 'express' } }] },
      TASK,
      { prompt: 'What are your opening hours?', expect: [] },
    ].map((draft) => ({ id: newId(), ...draft })),
  };
}

/** Whether a workspace is still the example, edited or not, and so is no place for the user's own tools. */
export function isExample({ name, tools, settings }: Workspace): boolean {
  const example = exampleWorkspace();
  const names = new Set(example.tools.map(labelOf));
  if (name !== example.name || tools.some((tool) => tool.origin)) return false;
  // Last, since this parses the tools.
  return settings.system === example.settings.system || tools.some((tool) => names.has(labelOf(tool)));
}
