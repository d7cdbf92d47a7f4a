import { describe, expect, test } from 'vitest';
import { corpusFiles } from '../../testing/corpus';
import { lintRequest } from '../../testing/lint';
import { isToolSearch } from '../budget/deferral';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { mcp } from './mcp';
import { readTools } from './read';
import { exportTools } from './write';

const definitionsOf = ({ tools }) => tools.map((tool) => tool.definition);
const errorsIn = (tools) => lintRequest({ tools }).filter((finding) => finding.severity === 'error');

describe('the corpus', () => {
  test.each(corpusFiles('mcp'))('$name goes from MCP to MCP unchanged in every field', async ({ text }) => {
    const imported = await readTools(text);
    const exported = exportTools(mcp.writers[0], imported.tools, { settings: DEFAULT_SETTINGS, prompt: '' });
    expect(imported.format).toBe('mcp');
    expect(JSON.parse(exported.text).tools).toEqual(JSON.parse(text).tools);
    expect(exported.losses).toEqual([]);
  });

  test.each(corpusFiles('formats'))('$name is recognised', async ({ name, text }) => {
    const imported = await readTools(text);
    const provider = /^(anthropic|bedrock|gemini|openai-responses|openai)/.exec(name)[1];
    expect(imported.format).toBe(provider === 'anthropic' ? 'claude' : provider);
    const own = definitionsOf(imported).filter((tool) => !isToolSearch(tool));
    expect(own.length).toBeGreaterThan(0);
    for (const tool of own) expect(tool.input_schema.type).toBe('object');
    expect(imported.prompt).toBeTruthy();
  });

  test.each(corpusFiles('openapi'))('$name gives a tool without errors for each operation', async ({ text }) => {
    const tools = definitionsOf(await readTools(text));
    expect(tools).toHaveLength(text.split(/^webhooks:/m)[0].match(/operationId"?:/g).length);
    expect(errorsIn(tools)).toEqual([]);
  });

  test.each(corpusFiles('bfcl'))('$name gives every function, without errors', async ({ text }) => {
    const imported = await readTools(text);
    const functions = text
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).function);
    expect(imported.format).toBe('bfcl');
    expect(imported.tools).toHaveLength(functions.length);
    expect(definitionsOf(imported).flatMap((tool) => errorsIn([tool]))).toEqual([]);
  });
});
