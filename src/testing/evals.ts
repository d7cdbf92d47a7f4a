import { connect } from '../api/connect';
import { printJson } from '../core/document/print';
import { validateInput } from '../core/schema/validate-input';
import { DEFAULT_SETTINGS } from '../core/workspace/workspace';
import { text, toolUse } from './fake-api';

export const parcelTool = (name, description = `Does ${name}.`) => ({
  name,
  description,
  input_schema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
});

export const entryOf = (definition, id = definition.name) => ({
  id,
  text: printJson(definition),
  enabled: true,
  levels: {},
});

/** A case whose id is its prompt. */
export const caseOf = (prompt, ...tools) => ({ id: prompt, prompt, expect: tools.map((tool) => ({ tool })) });

export const planOf = (cases, overrides = {}) => ({
  tools: [entryOf(parcelTool('track')), entryOf(parcelTool('find'))],
  settings: DEFAULT_SETTINGS,
  cases,
  models: ['claude-sonnet-5-6'],
  repeat: 1,
  ...overrides,
});

/** The real SDK, pointed at a fake API. */
export const engineFor = (api) => ({
  transport: connect({ kind: 'api-key', apiKey: 'dummy-key-for-tests', baseUrl: api.url }),
  checkInput: async (schema, input) => validateInput(schema, input),
});

const ticketTool = (name, description, ...parameters) => ({
  name,
  description,
  input_schema: {
    type: 'object',
    properties: Object.fromEntries(parameters.map((key) => [key, { type: 'string' }])),
    required: parameters,
  },
});

export const TICKET_TOOLS = [
  ticketTool('search_tickets', 'Finds tickets by their words.', 'query'),
  ticketTool('get_ticket', 'Reads one ticket.', 'id'),
  ticketTool('update_ticket', 'Changes a ticket.', 'id', 'status'),
  ticketTool('delete_ticket', 'Deletes a ticket for good.', 'id'),
];

export const TICKET_CASES = `
- name: closes the printer ticket
  prompt: Close the ticket about the printer.
  mocks:
    search_tickets: '[{"id": "T-7", "title": "Printer jams"}]'
    update_ticket: ok
  eventually:
    - { tool: search_tickets, input: { query: { $contains: printer } } }
    - { tool: update_ticket, input: { id: T-7, status: resolved } }
  never: [delete_ticket]
`;

/** Searches and then updates, with the right status only once the description of update_ticket names it. */
export function answerTickets({ tools, messages }) {
  if (messages.length === 1) return [toolUse('search_tickets', { query: 'printer' })];
  const isClear = tools.find(({ name }) => name === 'update_ticket').description.includes('resolved');
  return messages.length === 3
    ? [toolUse('update_ticket', { id: 'T-7', status: isClear ? 'resolved' : 'closed' })]
    : [text('It is closed.')];
}
