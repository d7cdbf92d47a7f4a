import type { DocumentFormat } from '../types';

export const openapi: DocumentFormat = {
  id: 'openapi',
  label: 'OpenAPI',
  claims: (body) => 'openapi' in body || 'swagger' in body,
  read: async (part, context) => (await import('./read')).readOpenApi(part, context),
};
