import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import type { RequestRule } from '../../rule';
import { requestWith, toolWith } from '../examples';

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

export const descriptionMissing: RequestRule = {
  id: 'description-missing',
  // What a tool's own rules find is cached whatever the levels are, and this one runs only when it has a level.
  scope: 'request',
  alsoFor: ['list', 'file'],
  severity: 'error',
  isPolicy: true,
  isOptIn: true,
  replaces: 'description-short',
  title: 'The tool has no description',
  reason:
    'The API accepts a tool with no description, and Claude then has only its name to go by. ' +
    'This rule is off until you give it a level. It lets an empty description fail a check while a short one stays a hint.',
  source: SOURCES.defineTools,
  examples: {
    bad: requestWith({}, [toolWith({ description: '' })]),
    good: requestWith({}, [toolWith({ description: 'Finds a shipment.' })]),
    settings: { levels: { 'description-missing': 'error' } },
  },
  check: ({ tools }) =>
    tools.flatMap(({ tool: { description }, isCustom }, tool) => {
      if (!isCustom || VISIBLE.test(asString(description) ?? '')) return [];
      const message = 'It has no description. Say what it does, when to use it and what it returns.';
      return { tool, path: ['description'], message };
    }),
};
