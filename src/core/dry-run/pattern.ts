import RandExp from 'randexp';

const MAX_WORK = 5_000_000;
const MAX_LENGTH = 20_000;
const TRIES = 24;

/** Texts that should match a pattern, growing longer. Lookarounds are ignored, so each still needs checking. */
export function* textsMatching(pattern: string, minLength: number): Generator<string> {
  // RandExp does not know Unicode properties; a plain member of the class will do.
  const source = pattern.replace(/\\p\{(\w+)[^}]{0,40}\}/g, (_, name: string) => {
    if (name.startsWith('N')) return '1';
    return name === 'Lu' ? 'A' : 'a';
  });
  for (let attempt = 0; attempt < TRIES; attempt++) {
    try {
      const writer = new RandExp(source);
      let seed = 7919 * (attempt + 1);
      let work = 0;
      writer.max = 4 + attempt + 2 * minLength;
      // Every count of repeats is drawn here, and a repeat writes at most the whole pattern.
      writer.randInt = (low, high) => {
        seed = (seed * 48_271) % 2_147_483_647;
        const drawn = low + (seed % (high - low + 1));
        work += (1 + drawn) * source.length;
        if (work > MAX_WORK) throw new RangeError('The pattern asks for too much text.');
        return drawn;
      };
      const text = writer.gen();
      if (text.length > MAX_LENGTH) return;
      yield text;
    } catch {
      // Unreadable or endless: the caller has other candidates, and reports it if none fits.
      return;
    }
  }
}
