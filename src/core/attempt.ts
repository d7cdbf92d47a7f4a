/** The result, or nothing if it throws. Even naming `localStorage` throws where the user has blocked site data. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function succeeds(action: () => unknown): boolean {
  return attempt(() => [action()]) !== undefined;
}
