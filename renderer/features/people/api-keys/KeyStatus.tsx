import type { ReactNode } from 'react';
import { keyWorks, type ApiKey } from '#contract/people/api-keys';
import { formatTime, t } from '#renderer/core';
import { Pill, TwoLines } from '#renderer/ui';

export function KeyStatus({
  apiKey: { state, revokedAt, alsoKnownTo },
}: {
  apiKey: ApiKey;
}): ReactNode {
  if (revokedAt)
    return (
      <Pill tone="neutral">{t('apiKeys.revoked', { time: formatTime(revokedAt, 'date') })}</Pill>
    );
  const notes = [
    state !== 'working' && state !== 'revoked' && t(`apiKeys.why.${state}`),
    alsoKnownTo && t('apiKeys.alsoKnownTo', { names: alsoKnownTo }),
  ].filter(Boolean);
  const label = state === 'working' || state === 'limited' ? state : 'stopped';
  return (
    <TwoLines note={notes.join('. ')}>
      <Pill tone={!keyWorks(state) ? 'bad' : notes.length > 0 ? 'caution' : 'good'}>
        {t(`apiKeys.${label}`)}
      </Pill>
    </TwoLines>
  );
}
