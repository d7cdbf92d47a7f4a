import type { ReactNode } from 'react';

/** Messages are written for a terminal too, so they mark names with backticks. */
export function withCode(message: string): ReactNode {
  return message.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
