import { type Files, folderOf, joinPath } from '../../project';
import type { Doubt } from '../../traced';
import type { Script } from '../script';

/** Code that reaches into a server and changes the tools that it has been given. */
export interface Tampering extends Doubt {
  /** Whether it leaves all but the schemas alone. */
  readonly isOfSchemas: boolean;
  /** The package that it is in. */
  readonly folder: string;
}

/** Ways to get hold of the tools of a server, or to stand between it and its clients. */
const REACH = /\b_tool_manager\b|\b_local_provider\b|\._tools\b|\b(?:on_|_mcp_|_)?list_tools(?:_mcp)?\b|\.get_tools?\(/;
const CHANGES: readonly (readonly [pattern: RegExp, needsReach: boolean, isOfSchemas: boolean])[] = [
  [/\b(?:ToolTransform(?:Config)?|add_tool_transformation|add_transform|Tool\.from_tool)\(/, false, false],
  [/\b(?!self\b)\w+\.(?:description|name) *\+?=(?!=)|\.model_copy\(\s*update/, true, false],
  [/\.(?:tool|add_tool) *=(?!=)/, false, false],
  [
    /\b(?!self\b)\w+\.(?:parameters|inputSchema|input_schema)(?: *=(?!=)|\[[^\n=]*\] *=(?!=)|\.(?:pop|update|setdefault|clear)\()|(?<!\b(?:len|dumps|print|list|dict))\( *\w+\.(?:parameters|inputSchema|input_schema) *[,)]|= *\w+\.(?:parameters|inputSchema|input_schema)\b(?![,)])/,
    true,
    true,
  ],
];

/** This goes by the text and errs towards doubt, since such code runs on objects that are never seen here. */
export function tamperingIn(files: Files, script: Script): Tampering[] {
  const { text } = script;
  const reaches = REACH.test(text);
  return CHANGES.flatMap(([pattern, needsReach, isOfSchemas]) => {
    const match = reaches || !needsReach ? pattern.exec(text) : null;
    if (!match) return [];
    const span = script.span(match.index, match.index + match[0].length);
    const reason = `This code may change the ${isOfSchemas ? 'schemas' : 'tools'} after they are declared.`;
    return [{ span, reason, isOfSchemas, folder: packageOf(files, script.file) }];
  });
}

/** The outermost package around a file, or else its folder. A folder in between needs no `__init__.py`. */
export function packageOf(files: Files, file: string): string {
  let found = folderOf(file);
  for (let folder = found; folder !== ''; ) {
    folder = folderOf(folder);
    if (files.has(joinPath(folder, '__init__.py'))) found = folder;
  }
  return found;
}
