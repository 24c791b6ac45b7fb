import type { ReactNode } from 'react';
import type { Badge, Holding } from '#contract/methods/badges';
import { t } from '#renderer/core';
import { Alert } from '#renderer/ui';
import type { Concerns } from './use-enrolment.ts';

export function shownNumber(badge: Badge): string {
  return badge.printedNumber ?? badge.number;
}

export function HoldingAlert({ holding: { badge, holder } }: { holding: Holding }): ReactNode {
  const key = !holder.canManage ? 'aboveYours' : badge.status === 'lost' ? 'lost' : 'assigned';
  return (
    <Alert tone="caution">
      {t(`badges.concerns.${key}`, { name: holder.fullName, userName: holder.userName })}
    </Alert>
  );
}

export function LookAlikeAlerts({ lookAlikes }: { lookAlikes: Holding[] }): ReactNode {
  return lookAlikes.map(({ badge, holder }) => (
    <Alert key={badge.badgeId} tone="caution">
      {t(
        badge.status === 'unconfirmed'
          ? 'badges.concerns.typedLookAlike'
          : 'badges.concerns.lookAlike',
        { name: holder.fullName, number: shownNumber(badge) },
      )}
    </Alert>
  ));
}

export function ConcernAlerts({ concerns, name }: { concerns: Concerns; name: string }): ReactNode {
  const { holding, lookAlikes, displaced, leavesGap, isCut } = concerns;
  return (
    <>
      {holding && <HoldingAlert holding={holding} />}
      <LookAlikeAlerts lookAlikes={lookAlikes} />
      {displaced && (
        <Alert tone="info">
          {t(
            displaced.status === 'unconfirmed'
              ? 'badges.concerns.confirms'
              : 'badges.concerns.displaces',
            { name, number: shownNumber(displaced) },
          )}
        </Alert>
      )}
      {leavesGap && <Alert tone="caution">{t('badges.concerns.gap', { name })}</Alert>}
      {isCut && <Alert tone="caution">{t('badges.concerns.cut')}</Alert>}
    </>
  );
}

export function agreementLabel({ holding, displaced }: Concerns, name: string): string {
  if (holding)
    return t(holding.badge.status === 'lost' ? 'badges.agree.reissue' : 'badges.agree.transfer', {
      name,
    });
  if (displaced)
    return t(displaced.status === 'unconfirmed' ? 'badges.agree.confirm' : 'badges.agree.replace');
  return t('badges.agree.anyway');
}
