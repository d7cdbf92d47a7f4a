import { useCallback } from 'react';
import { DEFAULT_BASE_URL, readHeaders, secretsOf } from '../../core/run/endpoint';
import { type MadeLink, makeLink, type Shared } from '../../core/share/shared';
import { useAppState } from '../../store/hooks';
import type { Credentials } from '../../store/state';
import { type Answer, useAnswer } from '../../store/use-answer';

/** Lets the tick paint first, and makes one link for a quick run of ticks. */
const PAUSE_MS = 30;

/** The latest link. One to an earlier choice must not be copied, but its notices stay, or the list would jump at each tick. */
export function useLink(shared: Shared): Answer<MadeLink> {
  const credentials = useAppState((state) => state.credentials);
  const make = useCallback(
    () => makeLink(shared, new URL(location.href), secretsIn(credentials)),
    [shared, credentials],
  );
  return useAnswer(make, PAUSE_MS);
}

function secretsIn({ apiKey, headers, baseUrl, token = '' }: Credentials): string[] {
  const ownUrl = baseUrl === DEFAULT_BASE_URL ? '' : baseUrl;
  return [...secretsOf(apiKey, readHeaders(headers).headers), token, ownUrl].filter(Boolean);
}
