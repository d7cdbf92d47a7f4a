export type SourceKind = 'text' | 'example' | 'server';

/** What has been typed into the dialog. It outlives the preview, so Back loses nothing, and is never saved. */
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
