import { type ReactNode, useEffect, useState } from 'react';
import { type Conversation, toolCalled } from '../../core/run/conversation';
import type { Block, ToolCall } from '../../core/run/reply';
import type { InputCheck } from '../../core/schema/check-input';
import { definitionOf } from '../../core/workspace/tools';
import { useApp } from '../../store/hooks';
import { CallView } from '../../widgets/transcript/CallView';

interface CheckedCallProps {
  conversation: Conversation;
  call: ToolCall;
  isSettled: boolean;
  children: ReactNode;
}

const NO_SCHEMA: InputCheck = { status: 'could-not-check', reason: 'This tool has no input_schema to check against.' };
const NO_TOOL: InputCheck = {
  status: 'invalid',
  violations: [{ path: [], message: 'The request had no tool of this name.' }],
};

/** A call, checked against the schema that its conversation began with. */
export function CheckedCall({ conversation, call, isSettled, children }: CheckedCallProps): ReactNode {
  const { checkInput } = useApp().services;
  const [checked, setChecked] = useState<{ block: Block; check: InputCheck }>();
  const { block } = call;
  const tool = toolCalled(conversation, call);
  const schema = tool && definitionOf(tool)?.input_schema;

  useEffect(() => {
    if (!schema || !isSettled || block.state !== 'complete') return;
    void checkInput(schema, block.content.input ?? {}).then((check) => setChecked({ block, check }));
  }, [checkInput, schema, isSettled, block]);

  function verdict(): InputCheck | undefined {
    if (schema) return checked?.block === block ? checked.check : undefined;
    return tool || block.content.toolset_name ? NO_SCHEMA : NO_TOOL;
  }

  return (
    <CallView block={block} check={verdict()}>
      {children}
    </CallView>
  );
}
