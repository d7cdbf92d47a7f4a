import { useEffect, useState } from 'react';
import { DEFAULT_BASE_URL, readHeaders, secretsOf } from '../../core/run/endpoint';
import { type MadeLink, makeLink, type Shared } from '../../core/share/shared';
import { messageOf } from '../../core/words';
import { useAppState } from '../../store/hooks';
import type { Credentials } from '../../store/state';

type Outcome = Partial<MadeLink> & { readonly failure?: string };

/** Lets the tick paint first, and makes one link for a quick run of ticks. */
const PAUSE_MS = 30;

/** The latest link. One to an earlier choice must not be copied, but its notices stay, or the list would jump at each tick. */
export function useLink(shared: Shared): { made?: Outcome; isCurrent: boolean } {
  const credentials = useAppState((state) => state.credentials);
  const [made, setMade] = useState<Outcome & { shared: Shared }>();

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      const outcome = await makeLink(shared, new URL(location.href), secretsIn(credentials)).catch(
        (error: unknown) => ({
          failure: messageOf(error),
        }),
      );
      if (isWanted) setMade({ ...outcome, shared });
    }, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [shared, credentials]);

  return { made, isCurrent: made?.shared === shared };
}

function secretsIn({ apiKey, headers, baseUrl, token = '' }: Credentials): string[] {
  const ownUrl = baseUrl === DEFAULT_BASE_URL ? '' : baseUrl;
  return [...secretsOf(apiKey, readHeaders(headers).headers), token, ownUrl].filter(Boolean);
}
