const DOCS = 'https://platform.claude.com/docs/en';
const TOOL_USE = `${DOCS}/agents-and-tools/tool-use`;
const STRUCTURED = `${DOCS}/build-with-claude/structured-outputs`;

/** Where the facts in this folder are published. */
export const SOURCES = {
  defineTools: `${TOOL_USE}/define-tools`,
  toolReference: `${TOOL_USE}/tool-reference`,
  toolSearch: `${TOOL_USE}/tool-search-tool`,
  programmaticCalling: `${TOOL_USE}/programmatic-tool-calling`,
  toolResults: `${TOOL_USE}/handle-tool-calls`,
  advisor: `${TOOL_USE}/advisor-tool`,
  mcpConnector: `${DOCS}/agents-and-tools/mcp-connector`,
  serverTools: `${TOOL_USE}/server-tools`,
  structuredOutputs: STRUCTURED,
  schemaRules: `${STRUCTURED}/schema-rules`,
  earlierModels: `${STRUCTURED}/earlier-models`,
  laterModels: `${STRUCTURED}/later-models`,
  caching: `${DOCS}/build-with-claude/prompt-caching`,
  thinking: `${DOCS}/build-with-claude/thinking-troubleshooting`,
  effort: `${DOCS}/build-with-claude/effort`,
  errors: `${DOCS}/api/errors`,
  versioning: `${DOCS}/api/versioning`,
  deprecations: `${DOCS}/about-claude/model-deprecations`,
  contextWindows: `${DOCS}/build-with-claude/context-windows`,
  bedrock: `${DOCS}/build-with-claude/claude-in-amazon-bedrock`,
  converse: 'https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html',
  googleCloud: `${DOCS}/build-with-claude/claude-on-vertex-ai`,
  foundry: `${DOCS}/build-with-claude/claude-in-microsoft-foundry`,
  claudeCode: 'https://code.claude.com/docs/en/mcp',
  mcpTools: 'https://modelcontextprotocol.io/specification/2026-07-28/server/tools',
  hugeBoundReport: 'https://github.com/RevenueCat/ai-toolkit/issues/26',
  untypedReport: 'https://github.com/anthropics/claude-code/issues/82652',
  booleanPropertyReport: 'https://github.com/anthropics/claude-code/issues/92900',
  largeGrammarReport: 'https://github.com/anthropics/anthropic-sdk-python/issues/1185',
  sdkTypes:
    'https://github.com/anthropics/anthropic-sdk-typescript/blob/sdk-v1.25.0/src/resources/messages/messages.ts',
  jsonSchema: 'https://json-schema.org/draft/2020-12/json-schema-validation',
  json: 'https://www.rfc-editor.org/rfc/rfc8259',
} as const;
