import { useState, type ReactNode } from 'react';
import { approvals, mostOnList, type Prescriber, type Seat } from '#contract/epcs';
import { t, useWrite } from '#renderer/core';
import { Alert, Button, Card, notify, RowsTable, Text } from '#renderer/ui';
import styles from './Approvals.module.css';
import { listColumns, namesOf, SignListDialog } from './listed.tsx';

interface ReadyCardProps {
  ready: Prescriber[];
  signerIds: string[];
  /** The one that signs first. */
  seat: Seat;
  isOwnTurn: boolean;
}

export function ReadyCard({ ready, signerIds, seat, isOwnTurn }: ReadyCardProps): ReactNode {
  const write = useWrite();
  const [ticked, setTicked] = useState<Prescriber[]>([]);
  // As they were when the dialog opened: a change after that is refused, and never signed unseen.
  const [signing, setSigning] = useState<Prescriber[] | null>(null);
  const chosen = ready.filter((one) =>
    ticked.some(({ uniqueUserId }) => uniqueUserId === one.uniqueUserId),
  );
  // Nobody should be let back in unnoticed, and one signer on a list can leave it unable to finish.
  const setAside = ready.filter((one) => one.suspendedFor || signerIds.includes(one.uniqueUserId));
  const others = ready.filter((one) => !setAside.includes(one));
  const batch = (chosen.length > 0 ? chosen : others).slice(0, mostOnList);

  const action = isOwnTurn ? (
    <Button variant="primary" isDisabled={batch.length === 0} onPress={() => setSigning(batch)}>
      {t('approvals.begin', { verb: t(`approvals.verbs.${seat}`), count: batch.length })}
    </Button>
  ) : (
    <Text muted>{t(`approvals.waitingFor.${seat}`)}</Text>
  );
  return (
    <Card title={t('approvals.ready')} actions={action} isFlush>
      {isOwnTurn && setAside.length > 0 && (
        <div className={styles.aboveTable}>
          <Alert tone="neutral">{t('approvals.setAside', { names: namesOf(setAside) })}</Alert>
        </div>
      )}
      <RowsTable
        label={t('approvals.ready')}
        columns={listColumns}
        items={ready}
        idOf={({ uniqueUserId }) => uniqueUserId}
        selection={isOwnTurn ? { items: chosen, onChange: setTicked } : undefined}
      />
      {signing && (
        <SignListDialog
          seat={seat}
          prescribers={signing}
          onClose={() => setSigning(null)}
          onSign={async (answers) => {
            const prescribers = signing.map(({ uniqueUserId, version }) => ({
              uniqueUserId,
              version,
            }));
            await write(approvals.beginList, { prescribers, answers });
            setTicked([]);
            notify('good', t('approvals.signed'));
          }}
        />
      )}
    </Card>
  );
}
