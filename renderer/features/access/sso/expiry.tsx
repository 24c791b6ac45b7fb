import { useState, type ReactNode } from 'react';
import { certificateWarningDays } from '#contract/access/sso';
import { formatTime, t } from '#renderer/core';
import { Alert } from '#renderer/ui';

const dayMs = 86_400_000;

/** Shows nothing until the certificate is near its end. */
export function ExpiryAlert({
  at,
  whose,
}: {
  at: string | null;
  whose: 'own' | 'theirs';
}): ReactNode {
  const [now] = useState(Date.now);
  const daysLeft = at ? (Date.parse(at) - now) / dayMs : Infinity;
  if (!at || daysLeft > certificateWarningDays) return null;
  const date = formatTime(at, 'date');
  return (
    <Alert tone={daysLeft < 0 ? 'bad' : 'caution'}>
      {t(`sso.expiry.${whose}.${daysLeft < 0 ? 'past' : 'near'}`, { date })}
    </Alert>
  );
}
