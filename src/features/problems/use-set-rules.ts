import { useAppState } from '../../store/hooks';

/** The rules that have a setting of the user's, for the workspace or for any tool. */
export function useSetRules(): ReadonlySet<string> {
  const { levels, tokenCeiling, tools } = useAppState((state) => state.workspace);
  const ids = [levels, ...tools.map((tool) => tool.levels)].flatMap(Object.keys);
  return new Set(tokenCeiling === undefined ? ids : [...ids, 'token-ceiling']);
}
