import { styleText } from 'node:util';

/** One line of someone else's text. Controls and direction overrides are spelt out, so a terminal cannot obey them. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function tell(message: string): void {
  console.error(`toolwright: ${message.split('\n').map(printable).join('\n')}`);
}

export function paint(style: 'red' | 'green' | 'yellow' | 'dim' | 'bold', text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
