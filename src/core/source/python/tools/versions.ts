import { type Files, folderOf, joinPath } from '../../project';

const LOCKS = ['uv.lock', 'poetry.lock', 'pdm.lock'];
const REQUIREMENTS = ['requirements.txt', 'pyproject.toml', 'setup.cfg', 'setup.py'];

/**
 * Which FastMCP a file runs on, by the nearest lock or list of requirements. Version 2 sends a docstring whole and
 * version 4 takes it apart; that changed within version 3. Undefined if the project leaves it open.
 */
export function fastMcpVersion(files: Files, file: string): 'old' | 'new' | undefined {
  for (let folder = folderOf(file); ; folder = folderOf(folder)) {
    const read = (name: string): string => files.read(joinPath(folder, name)) ?? '';
    const locked = LOCKS.map((name) => /^name = "fastmcp"\r?\nversion = "(\d+)/m.exec(read(name))?.[1]).find(Boolean);
    const asked = REQUIREMENTS.map(
      (name) => /\bfastmcp(?:\[[^\]]*\])?\s*((?:[<>=~^]|= *")[^\n]*)/i.exec(read(name))?.[1],
    );
    const range = locked ? `==${locked}` : asked.find(Boolean);
    if (range) {
      if (/(?:==|~=|\^|<=?)\s*[012]\b|<\s*3(?:\.0)*(?![.\d])/.test(range)) return 'old';
      return /(?:==|~=|\^|>=?)\s*[4-9]/.test(range) ? 'new' : undefined;
    }
    if (folder === '' || folder.endsWith('..')) return undefined;
  }
}
