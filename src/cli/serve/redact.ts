import { redact } from '../../core/run/endpoint';

/** Masks the secret even where it straddles chunks, holding back only an ending that could be its start. */
export async function* redactStream(chunks: AsyncIterable<string>, secret: string): AsyncGenerator<string> {
  let held = '';
  for await (const chunk of chunks) {
    const text = redact(held + chunk, [secret]);
    let cut = Math.max(0, text.length - secret.length + 1);
    while (!secret.startsWith(text.slice(cut))) cut++;
    held = text.slice(cut);
    yield text.slice(0, cut);
  }
  yield held;
}
