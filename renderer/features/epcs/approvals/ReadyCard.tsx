import { useState, type ReactNode } from 'react';
import {
  approvals,
  mostOnList,
  type Prescriber,
  type Seat,
} from '../../../../contract/epcs/index.ts';
import { t, useOperator, useWrite } from '../../../core/index.ts';
import { Button, Card, notify, RowsTable, Text } from '../../../ui/index.ts';
import { listColumns, SignListDialog } from './listed.tsx';

interface ReadyCardProps {
  ready: Prescriber[];
  /** The one that signs first. */
  seat: Seat;
  isOwnTurn: boolean;
}

export function ReadyCard({ ready, seat, isOwnTurn }: ReadyCardProps): ReactNode {
  const write = useWrite();
  const ownId = useOperator().user.uniqueUserId;
  const [ticked, setTicked] = useState<Prescriber[]>([]);
  // As they were when the dialog opened: a change after that is refused, and never signed unseen.
  const [signing, setSigning] = useState<Prescriber[] | null>(null);
  const chosen = ready.filter((one) =>
    ticked.some(({ uniqueUserId }) => uniqueUserId === one.uniqueUserId),
  );
  const others = ready.filter(({ uniqueUserId }) => uniqueUserId !== ownId);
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
