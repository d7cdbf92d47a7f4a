import type { ReactNode } from 'react';
import { asArray, asString, isObject, type Json, type JsonObject } from '../../../core/document/json';
import { printJson } from '../../../core/document/print';
import { blocksOf } from '../../../core/evals/history';
import { CodeBlock } from '../../../ui/CodeBlock';
import { Card } from '../../../widgets/transcript/parts';
import { ReplyView, UserBubble } from '../../../widgets/transcript/ReplyView';
import { ResultTokens } from '../../../widgets/transcript/ResultTokens';

/** Messages in the API's shape. */
export function Messages({ messages }: { messages: readonly JsonObject[] }): ReactNode {
  return messages.map((message, index) => {
    const blocks = blocksOf(message);
    if (message.role === 'assistant') {
      return (
        <ReplyView
          key={index}
          reply={{ envelope: {}, blocks: blocks.map((content) => ({ content, state: 'complete' })) }}
        />
      );
    }
    return blocks.map(({ type, text, content, is_error }, at) =>
      type === 'tool_result' ? (
        <ResultCard key={`${index} ${at}`} content={content ?? ''} isError={is_error === true} />
      ) : (
        <UserBubble key={`${index} ${at}`}>{asString(text) ?? `[${asString(type)}]`}</UserBubble>
      ),
    );
  });
}

export function ResultCard({ content, isError }: { content: Json; isError: boolean }): ReactNode {
  return (
    <Card type={isError ? 'tool_result: error' : 'tool_result'} tone={isError ? 'error' : 'neutral'}>
      {content !== '' && <CodeBlock label="Result" text={asString(content) ?? printJson(content)} />}
      <ResultTokens content={asString(content) ?? asArray(content).filter(isObject)} />
    </Card>
  );
}
