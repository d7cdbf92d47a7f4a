import { useCaseActions } from '../../../store/evals/cases';
import { useSetScreen } from '../../../store/evals/screen';

/** Adds a blank case, which expects the tool if one is named, and opens it. */
export function useAddCase(): (tool?: string) => void {
  const { addCases } = useCaseActions();
  const setScreen = useSetScreen();
  return (tool) => {
    const [openCaseId] = addCases([{ prompt: '', expect: tool ? [{ tool }] : [] }]);
    setScreen({ openCaseId, filter: undefined, search: '' });
  };
}
