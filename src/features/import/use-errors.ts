import { useMemo } from 'react';
import { isObject } from '../../core/document/json';
import type { Candidate } from '../../core/formats/plan';
import { runToolRules } from '../../core/lint/run';
import { useAppState } from '../../store/hooks';

/** Why the API would reject a tool. Only the rows in view ask, so a long list costs no more than a short one. */
export function useErrors({ tool: { definition }, held }: Candidate): readonly string[] {
  const model = useAppState((state) => state.workspace.settings.model);
  return useMemo(() => {
    if (held) return [];
    if (!isObject(definition)) return ['This is not a JSON object, as a tool must be.'];
    const problems = runToolRules({ id: '', definition }, { model, errorsOnly: true });
    return problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  }, [definition, held, model]);
}
