import { API_LIMITS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import type { ToolRule } from '../../rule';
import { toolWith } from '../examples';

export const namePortability: ToolRule = {
  id: 'name-portability',
  scope: 'tool',
  severity: 'warning',
  title: 'The name is too long for other providers',
  reason: `The API takes ${API_LIMITS.nameLength} characters, but other providers and older gateways stop at ${API_LIMITS.portableNameLength}, and MCP clients add a prefix of their own.`,
  source: SOURCES.defineTools,
  examples: {
    bad: toolWith({ name: 'track_a_parcel_by_its_id_and_return_the_depot_and_the_estimated_day' }),
    good: toolWith(),
  },
  check({ name }, { host }) {
    const { portableNameLength } = API_LIMITS;
    if (name.length <= portableNameLength || name.length > host.nameLength || host.id === 'claude-code') return [];
    const message = `The name has ${name.length} characters. Claude accepts it, but other providers stop at ${portableNameLength}.`;
    return [{ path: ['name'], message }];
  },
};
