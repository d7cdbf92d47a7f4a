import { asArray, asObject, asString, isObject, type JsonObject } from '../document/json';
import { parseJson } from '../document/parse';
import type { McpListing } from '../formats/mcp';
import { memoize } from '../memoize';

/** A server's tools by name, in MCP's shape. */
export const listedTools: (listing: McpListing) => ReadonlyMap<string, JsonObject> = memoize(({ text }: McpListing) => {
  const tools = asArray(asObject(parseJson(text))?.tools).filter(isObject);
  return new Map(tools.map((tool) => [asString(tool.name) ?? '', tool]));
});

export interface Claim {
  readonly text: string;
  readonly isRisky: boolean;
}

/** What a tool's annotations say that it does, with MCP's defaults. A server can say anything, so nothing rests on it. */
export function claimOf({ annotations }: JsonObject): Claim {
  const { readOnlyHint, destructiveHint, openWorldHint } = asObject(annotations) ?? {};
  const outside = openWorldHint === true ? ', and reaches outside systems' : '';
  if (readOnlyHint === true) return { text: `The server says that it only reads${outside}.`, isRisky: false };
  if (destructiveHint === false) {
    return { text: `The server says that it makes changes but destroys nothing${outside}.`, isRisky: false };
  }
  return destructiveHint === true
    ? { text: `The server says that it can delete or overwrite${outside}.`, isRisky: true }
    : { text: 'The server does not say that it is safe, so it may delete or overwrite.', isRisky: true };
}
