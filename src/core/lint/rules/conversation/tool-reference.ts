import { SOURCES } from '../../../claude/sources';
import { asArray, asObject, asString, type JsonObject } from '../../../document/json';
import { quote } from '../../../schema/describe';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT, requestWith } from '../examples';
import { type Block, blocksIn, turnsOf } from './turns';

const referringTo = (tool_name: string): JsonObject =>
  requestWith(conversation([CALL], [{ ...RESULT, content: [{ type: 'tool_reference', tool_name }] }]));

export const toolReference: RequestRule = {
  id: 'tool-reference',
  scope: 'request',
  severity: 'error',
  title: 'The conversation refers to a tool that is not sent',
  reason:
    'The API expands each tool_reference from the tools of the request, so a tool that a search once found must stay among them, under the same name.',
  source: SOURCES.toolSearch,
  alsoReads: 'messages',
  examples: { bad: referringTo('book_pickup'), good: referringTo('track_parcel') },
  check({ body, tools }) {
    const references = turnsOf(body).flatMap(({ blocks }) => blocks.flatMap(referencesIn));
    if (references.length === 0) return [];
    const names = new Set(tools.map(({ name, builtin }) => builtin?.reserves ?? name));
    // The tools of an MCP server, and those that a system message adds, are not in the list.
    const mayBeElsewhere =
      tools.some(({ tool }) => tool.type === 'mcp_toolset') ||
      asArray(body.messages).some((message) =>
        asArray(asObject(message)?.content).some((block) => asObject(block)?.type === 'tool_addition'),
      );
    return references.flatMap(({ block, path }): Remark[] => {
      if (mayBeElsewhere || names.has(asString(block.tool_name) ?? '')) return [];
      const message = `This refers to ${quote(block.tool_name ?? '')}, which is not among the request's tools.`;
      return [{ path: [...path, 'tool_name'], message }];
    });
  },
};

/** Your own search returns references as a result's blocks, and the API's lists them. */
function referencesIn({ block: { content }, path }: Block): Block[] {
  const listed = asObject(content)?.tool_references;
  const inner = listed
    ? blocksIn(listed, [...path, 'content', 'tool_references'])
    : blocksIn(content, [...path, 'content']);
  return inner.filter(({ block }) => block.type === 'tool_reference');
}
