import type { ReactNode } from 'react';
import { asObject, equalJson, type Json } from '../../core/document/json';
import type { ToolResult } from '../../core/run/conversation';
import { expectationFor } from '../../core/workspace/match';
import { withMock } from '../../core/workspace/mocks';
import { labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';

interface KeepAsMockProps {
  tool: ToolEntry | undefined;
  input: Json | undefined;
  result: ToolResult;
}

/** A tool's first mock answers every call. A later one is for this input alone, so that it replaces no other's. */
export function KeepAsMock({ tool, input: given, result: { content, isError, live } }: KeepAsMockProps): ReactNode {
  const { updateTool } = useActions();
  if (!tool || content.length === 0 || (live && live.outcome !== 'answered')) return null;
  const { id, mocks = [] } = tool;
  if (mocks.some((mock) => mock.isError === isError && equalJson(mock.content, content))) {
    return <span className="muted-detail">Saved mock</span>;
  }

  const input = asObject(given) ?? {};
  const when = mocks.length > 0 && Object.keys(input).length > 0 ? expectationFor(input) : undefined;
  const save = (): void =>
    updateTool(
      id,
      { mocks: withMock(mocks, { when, content, isError }) },
      { label: `Save a mock result for ${labelOf(tool)}` },
    );
  return <LinkButton onClick={save}>{when ? 'Save as mock for this input' : 'Save as mock'}</LinkButton>;
}
