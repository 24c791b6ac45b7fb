import { useState, type ReactNode } from 'react';
import { approvals, type ApprovalList, type Seat } from '#contract/epcs';
import { formatTime, t, useOperator, useWrite } from '#renderer/core';
import { Button, Card, notify, RowsTable, Steps, Text } from '#renderer/ui';
import { NoteDialog } from '../own/NoteDialog.tsx';
import styles from './Approvals.module.css';
import { listColumns, SignListDialog } from './listed.tsx';

interface ListCardProps {
  list: ApprovalList;
  ownSeats: Seat[];
  signerIds: string[];
}

export function ListCard({ list, ownSeats, signerIds }: ListCardProps): ReactNode {
  const { listId, prescribers, signatures, remaining } = list;
  const write = useWrite();
  const ownId = useOperator().user.uniqueUserId;
  const [isRejecting, setRejecting] = useState(false);
  const [signing, setSigning] = useState<{ seat: Seat; after: number } | null>(null);
  const [seat = 'execute'] = remaining;
  const isAboutThem =
    signerIds.includes(ownId) && prescribers.some(({ uniqueUserId }) => uniqueUserId === ownId);
  const isOwnTurn =
    ownSeats.includes(seat) && !isAboutThem && !signatures.some(({ byId }) => byId === ownId);

  const title = t('approvals.list', { count: prescribers.length });
  const actions = (
    <>
      {!isOwnTurn && (
        <Text muted>{t(isAboutThem ? 'approvals.onOwnList' : `approvals.waitingFor.${seat}`)}</Text>
      )}
      {ownSeats.length > 0 && (
        <Button onPress={() => setRejecting(true)}>{t('approvals.reject.action')}</Button>
      )}
      {isOwnTurn && (
        <Button variant="primary" onPress={() => setSigning({ seat, after: signatures.length })}>
          {t(`approvals.verbs.${seat}`)}
        </Button>
      )}
    </>
  );
  return (
    <Card title={title} actions={actions} isFlush>
      <div className={styles.aboveTable}>
        <Steps
          steps={[
            ...signatures.map((one) => ({
              label: t(`approvals.signedBy.${one.seat}`, { name: one.by }),
              note: formatTime(one.at),
              state: 'done' as const,
            })),
            ...remaining.map((next, index) => ({
              label: t(`approvals.verbs.${next}`),
              state: index === 0 ? ('current' as const) : ('due' as const),
            })),
          ]}
        />
      </div>
      <RowsTable
        label={title}
        columns={listColumns}
        items={prescribers}
        idOf={({ uniqueUserId }) => uniqueUserId}
      />
      {signing && (
        <SignListDialog
          seat={signing.seat}
          prescribers={prescribers}
          onClose={() => setSigning(null)}
          onSign={async (answers) => {
            const { isGranted } = await write(approvals.signList, {
              listId,
              signatures: signing.after,
              answers,
            });
            notify(
              'good',
              isGranted
                ? t('approvals.granted', { count: prescribers.length })
                : t('approvals.signed'),
            );
          }}
        />
      )}
      {isRejecting && (
        <NoteDialog
          title={t('approvals.reject.title', { count: prescribers.length })}
          action={t('approvals.reject.action')}
          onConfirm={(note) => write(approvals.rejectList, { listId, note })}
          onClose={() => setRejecting(false)}
        >
          {t('approvals.reject.body')}
        </NoteDialog>
      )}
    </Card>
  );
}
