import { createContext, use } from 'react';
import type { Path } from '../../core/document/json';
import type { Edit, Entry } from '../../store/entry';
import type { EditOptions } from '../../store/tool-actions';

export interface Form {
  readonly toolId: string;
  /** Rows skip rendering while their own text is unchanged, so an edit that needs the whole tool asks for it. */
  edit(edit: Edit, options?: EditOptions): void;
  /** An edit from a keystroke: a run of them in one place is one undo step. */
  type(place: Path, edit: Edit): void;
  beginEntry(): Entry;
  /** Opens the rows down to a place and focuses it. */
  focus(path: Path): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error('There is no FormContext above this component.');
  return form;
}
