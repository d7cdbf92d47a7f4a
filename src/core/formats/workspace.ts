import { ImportError } from './import-error';
import type { DocumentFormat } from './types';

export const workspace: DocumentFormat = {
  id: 'workspace',
  label: 'Toolwright workspace',
  claims: (body) => body.format === 'toolwright-workspace',
  async read({ path }, { source }) {
    if (path.length > 0) throw new ImportError('A workspace file must stand alone, not in a list.');
    return (await import('./read-workspace')).readWorkspace(source);
  },
};
