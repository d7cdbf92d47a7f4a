import { createStore } from 'zustand/vanilla';
import { tabPart } from '../../store/parts';

export type SourceKind = 'text' | 'example' | 'server';

/** What has been typed into the dialog. Back and Escape lose nothing of it. It may hold a secret, and is never saved. */
export interface Draft {
  readonly kind: SourceKind;
  readonly pasted: string;
  /** Absent leaves the format to detection. */
  readonly from?: string;
  readonly example: string;
  readonly exampleName: string;
  readonly url: string;
  readonly headerName: string;
  readonly headerValue: string;
}

export interface FormProps {
  readonly draft: Draft;
  readonly onChange: (patch: Partial<Draft>) => void;
}

export const EMPTY_DRAFT: Draft = {
  kind: 'text',
  pasted: '',
  example: '',
  exampleName: '',
  url: '',
  headerName: 'Authorization',
  headerValue: '',
};

export const DRAFT = tabPart(() => createStore<Draft>(() => EMPTY_DRAFT));
