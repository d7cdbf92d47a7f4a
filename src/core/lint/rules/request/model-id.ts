import { HOSTS } from '../../../claude/hosts';
import { spellingOf } from '../../../claude/model-ids';
import { DEFAULT_MODEL, isRetired } from '../../../claude/models';
import { SOURCES } from '../../../claude/sources';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { suggestion } from '../../fixes';
import type { Remark, RequestRule, Severity } from '../../rule';
import { requestWith } from '../examples';

const path = ['model'];

export const modelId: RequestRule = {
  id: 'model-id',
  scope: 'request',
  alsoFor: ['folder'],
  severity: 'error',
  title: 'The model is retired, misspelt or unknown',
  reason:
    'A retired model gives 404, and that includes claude-3-7-sonnet-20250219, which many samples still name. The ids of Bedrock and Google Cloud are recognised, and a near miss is checked as the model that it spells. Any other id stays usable, but the checks that depend on the model are skipped.',
  source: SOURCES.deprecations,
  examples: { bad: requestWith({ model: 'claude-3-7-sonnet-20250219' }), good: requestWith({ model: DEFAULT_MODEL }) },
  check({ model: { id, written, facts, host } }) {
    const remark = (message: string, severity: Severity, better?: string): Remark[] => [
      { path, message, severity, fixes: better ? [suggestion(`Use ${better}`, set(path, better))] : [] },
    ];
    const skipped = 'so the checks that depend on the model are skipped.';
    if (written === '') return remark(`The request names no model, ${skipped}`, 'hint');

    const spelling = spellingOf(written);
    const successor = spelling.host ? undefined : DEFAULT_MODEL;
    if (isRetired(written)) {
      return host.keepsRetiredModels
        ? remark(`${written} is retired on the Claude API. ${host.label} may still serve it.`, 'warning')
        : remark(`${written} is retired.`, 'error', successor);
    }
    if (!facts) return remark(`Toolwright does not know ${quote(written)}, ${skipped}`, 'warning');
    if (spelling.host && HOSTS[spelling.host].platform !== host.platform && host.id !== 'claude-code') {
      return remark(`This id is ${HOSTS[spelling.host].label}'s, and the host is ${host.label}.`, 'warning', id);
    }
    if (spelling.host ? !spelling.isExact : written !== id) {
      return remark(`No model has the id ${quote(written)}. It is checked as ${id}.`, 'warning', successor && id);
    }
    const isLeaving = facts.retiresOn && !host.keepsRetiredModels;
    return isLeaving ? remark(`${id} retires on ${facts.retiresOn}.`, 'warning', successor) : [];
  },
};
