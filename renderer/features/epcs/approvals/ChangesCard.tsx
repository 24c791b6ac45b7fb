import { CalendarClock, KeyRound, UserRoundCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { approvals, type Change } from '#contract/epcs';
import { t, useWrite } from '#renderer/core';
import { Button, Card, Item, ItemList, notify } from '#renderer/ui';
import { NoteDialog } from '../own/NoteDialog.tsx';
import { SignDialog } from '../own/SignDialog.tsx';
import { credentialName, formatDay, stamped } from '../own/standing.tsx';

const icons = { seatFactors: UserRoundCheck, factors: KeyRound, dates: CalendarClock };

function particularsOf({ factors, dates }: Change): string {
  const moved = dates.map(({ number, was, expiry }) =>
    t('approvals.changes.moved', {
      number: number ?? t('signing.licence'),
      was: was ? formatDay(was) : t('signing.noExpiry'),
      day: formatDay(expiry),
    }),
  );
  return [...factors.map(credentialName), ...moved].join(', ') || t('approvals.changes.account');
}

function noteOn(change: Change): string {
  const names = change.vouchers.filter(({ byId }) => byId !== change.made.byId).map(({ by }) => by);
  return [
    particularsOf(change),
    t('approvals.changes.by', { stamp: stamped(change.made) }),
    names.length > 0 && t('approvals.changes.agreed', { names: names.join(', ') }),
  ]
    .filter(Boolean)
    .join(' · ');
}

const titleOf = ({ kind, fullName: name }: Change): string =>
  t(`approvals.changes.titles.${kind}`, { name });

export function ChangesCard({ changes }: { changes: Change[] }): ReactNode {
  const write = useWrite();
  const [signing, setSigning] = useState<Change>();
  const [rejecting, setRejecting] = useState<Change & { kind: 'factors' | 'dates' }>();
  return (
    <Card title={t('approvals.changes.list')} isFlush>
      <ItemList>
        {changes.map(({ kind, ...rest }) => {
          const change = { ...rest, kind };
          return (
            <Item
              key={`${kind} ${change.uniqueUserId}`}
              icon={icons[kind]}
              tone="caution"
              title={titleOf(change)}
              note={noteOn(change)}
            >
              {change.mayApprove && kind !== 'seatFactors' && (
                <Button isSmall variant="quiet" onPress={() => setRejecting({ ...change, kind })}>
                  {t('approvals.reject.action')}
                </Button>
              )}
              {change.mayApprove && (
                <Button isSmall onPress={() => setSigning(change)}>
                  {t('approvals.changes.confirm')}
                </Button>
              )}
            </Item>
          );
        })}
      </ItemList>
      {signing && (
        <SignDialog
          title={titleOf(signing)}
          action={t('approvals.changes.confirm')}
          onClose={() => setSigning(undefined)}
          onSign={async (answers) => {
            const { kind, uniqueUserId, version, fullName: name } = signing;
            const { isDone } = await write(approvals.approveChange, {
              kind,
              uniqueUserId,
              version,
              answers,
            });
            if (isDone) notify('good', t('approvals.changes.done'));
            else
              notify(
                'caution',
                t(
                  kind === 'seatFactors'
                    ? 'approvals.changes.needsHolder'
                    : 'approvals.changes.needsAnother',
                  { name },
                ),
              );
          }}
        >
          <p>
            <strong>{particularsOf(signing)}</strong>
          </p>
          <p>{t(`approvals.changes.meanings.${signing.kind}`, { name: signing.fullName })}</p>
        </SignDialog>
      )}
      {rejecting && (
        <NoteDialog
          title={titleOf(rejecting)}
          action={t('approvals.reject.action')}
          onClose={() => setRejecting(undefined)}
          onConfirm={(note) =>
            write(approvals.rejectChange, {
              kind: rejecting.kind,
              uniqueUserId: rejecting.uniqueUserId,
              note,
            })
          }
        >
          {particularsOf(rejecting)}
        </NoteDialog>
      )}
    </Card>
  );
}
