// By itself, so that looking for the file loads nothing that reading it needs.

export const CONFIG_FILE = 'toolwright.config.json';

export const isConfigFile = (path: string): boolean => path.split(/[\\/]/).at(-1) === CONFIG_FILE;

/** For a text that has lost its name. Its `$schema` would let it pass for a JSON Schema. */
export function isConfig(value: unknown): boolean {
  const { $schema, type, properties } = Object(value) as Record<string, unknown>;
  return !type && !properties && typeof $schema === 'string' && /toolwright.*config\.schema\.json$/.test($schema);
}
