import { Ban, Check, CircleDashed, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditRecord } from '#contract/people/audit';
import type { User } from '#contract/people/users';
import { helpDesk, type Diagnosis } from '#contract/support/help-desk';
import { formatTime, t, textOr, useOperation } from '#renderer/core';
import { describeReason } from '#renderer/features/people/audit';
import { Card, Item, ItemList, Loaded, Pill } from '#renderer/ui';
import { useRemedies } from './remedies.tsx';

type Row = Diagnosis['obstacles'][number];

function titleOfObstacle({ obstacle, about }: Row): string {
  if (obstacle === 'locked' && about) return t('helpDesk.paused', { about });
  return t(`helpDesk.obstacles.${obstacle}.title`, { about });
}

function noteOn({ obstacle, about }: Row, { lock, restorableUntil }: User): string {
  if (obstacle === 'deleted' && restorableUntil)
    return t('helpDesk.restorable', { time: formatTime(restorableUntil) });
  if (obstacle !== 'locked' || !lock) return t(`helpDesk.obstacles.${obstacle}.note`, { about });
  const until = lock.until
    ? t('helpDesk.until', { time: formatTime(lock.until) })
    : t('helpDesk.untilUnlocked');
  return `${lock.reason ?? t('helpDesk.obstacles.locked.note')} · ${until}`;
}

function titleOf(record: AuditRecord): string {
  const used = String(record.detail.factors).split(',');
  const factors = used.map((factor) => textOr(`factors.names.${factor}`, factor)).join(' + ');
  return describeReason(record) ?? t('helpDesk.signedIn', { factors });
}

/** Answers "why can't I get in?". */
export function DiagnosisCard({ user }: { user: User }): ReactNode {
  const query = useOperation(helpDesk.diagnose, { uniqueUserId: user.uniqueUserId });
  const { buttonFor, dialog } = useRemedies(user);
  // What a policy demands depends on the place, so it shows only in an attempt that is not yet mended.
  const isBlocked =
    Boolean(query.data?.obstacles.length) ||
    query.data?.attempts.some(({ record, remedy }) => remedy && record.reason !== 'wrongAnswer');
  const verdict = query.data && !isBlocked && (
    <Pill tone="good">
      {t(user.source?.keepsPasswords ? 'helpDesk.clearHere' : 'helpDesk.clear')}
    </Pill>
  );

  return (
    <Card title={t('helpDesk.title')} actions={verdict} isFlush>
      <Loaded query={query}>
        {({ obstacles, attempts }) => {
          const rows = [...obstacles, ...attempts];
          const firstWith = (row: (typeof rows)[number]): ReactNode =>
            rows.find(({ remedy }) => remedy === row.remedy) === row && buttonFor(row.remedy);
          return (
            <ItemList>
              {obstacles.map((row) => (
                <Item
                  key={`${row.obstacle} ${row.about}`}
                  icon={Ban}
                  tone="bad"
                  title={titleOfObstacle(row)}
                  note={noteOn(row, user)}
                >
                  {firstWith(row)}
                </Item>
              ))}
              {attempts.map((row) => {
                const { sequence, outcome, at, station, sourceIp } = row.record;
                const times = row.times > 1 && t('helpDesk.times', { times: row.times });
                return (
                  <Item
                    key={sequence}
                    icon={outcome === 'success' ? Check : X}
                    tone={outcome === 'success' ? 'good' : 'caution'}
                    title={titleOf(row.record)}
                    note={[formatTime(at), times, station ?? sourceIp].filter(Boolean).join(' · ')}
                  >
                    {firstWith(row)}
                  </Item>
                );
              })}
              {attempts.length === 0 && (
                <Item
                  icon={CircleDashed}
                  title={t('helpDesk.noAttempts')}
                  note={t('helpDesk.noAttemptsHint')}
                />
              )}
            </ItemList>
          );
        }}
      </Loaded>
      {dialog}
    </Card>
  );
}
