// By itself, so that looking for the file loads nothing that reading it needs.

export const CONFIG_FILE = 'toolwright.config.json';
