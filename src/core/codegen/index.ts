import type { Writer } from '../formats/types';
import { writeCurl } from './curl';
import { writeDecorator } from './python/decorator';
import { writePython } from './python/loop';
import { writePythonServer } from './python/server';
import { writeTypeScript } from './typescript/loop';
import { writeZod } from './typescript/runner';
import { writeTypeScriptServer } from './typescript/server';

/** The exports that are programs. Those that are data are in `core/formats`. */
export const CODE_WRITERS: readonly Writer[] = [
  {
    id: 'typescript',
    label: 'TypeScript',
    summary: 'Typed tools and a loop that checks each call, runs it and returns the result.',
    fileName: 'tools.ts',
    language: 'typescript',
    write: writeTypeScript,
  },
  {
    id: 'zod',
    label: 'TypeScript with Zod',
    summary: 'Zod schemas for betaZodTool, with the SDK’s tool runner as the loop.',
    fileName: 'tools.ts',
    language: 'typescript',
    write: writeZod,
  },
  {
    id: 'python',
    label: 'Python',
    summary: 'ToolParam definitions and a loop that checks each call, runs it and returns the result.',
    fileName: 'tools.py',
    language: 'python',
    write: writePython,
  },
  {
    id: 'python-decorator',
    label: 'Python with @beta_tool',
    summary: 'Functions with typed signatures, with the SDK’s tool runner as the loop.',
    fileName: 'tools.py',
    language: 'python',
    write: writeDecorator,
  },
  {
    id: 'curl',
    label: 'curl',
    summary: 'The first request as a shell command.',
    fileName: 'request.sh',
    language: 'shell',
    write: writeCurl,
  },
  {
    id: 'mcp-typescript',
    label: 'MCP server in TypeScript',
    summary: 'A stdio server that lists these tools, checks each call and runs a typed function for it.',
    fileName: 'server.ts',
    language: 'typescript',
    carriesExtras: true,
    write: writeTypeScriptServer,
  },
  {
    id: 'mcp-python',
    label: 'MCP server in Python',
    summary: 'A stdio server that lists these tools, checks each call and runs a function for it.',
    fileName: 'server.py',
    language: 'python',
    carriesExtras: true,
    write: writePythonServer,
  },
];
