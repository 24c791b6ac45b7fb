import { Ban } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { approvals, type Suspension } from '#contract/epcs';
import { paths } from '#contract/platform/core';
import { t, useOperator, useWrite } from '#renderer/core';
import { Button, Card, Item, ItemList, notify } from '#renderer/ui';
import { SignDialog } from '../own/SignDialog.tsx';
import { stamped } from '../own/standing.tsx';

export const causeOf = ({ reason, note }: Suspension): string =>
  t('signing.suspended', { why: note ?? t(`signing.suspensions.${reason}`) });

export function SuspensionsCard({
  suspensions,
  isSeated,
}: {
  suspensions: Suspension[];
  isSeated: boolean;
}): ReactNode {
  const write = useWrite();
  const ownId = useOperator().user.uniqueUserId;
  const [signing, setSigning] = useState<Suspension | null>(null);
  return (
    <Card title={t('approvals.countersign.list')} isFlush>
      <ItemList>
        {suspensions.map((one) => (
          <Item
            key={one.suspensionId}
            icon={Ban}
            tone="bad"
            title={<Link to={paths.prescriber(one.uniqueUserId)}>{one.fullName}</Link>}
            note={`${causeOf(one)} ${stamped(one.made)}`}
          >
            {isSeated && one.made.byId !== ownId && (
              <Button isSmall onPress={() => setSigning(one)}>
                {t('approvals.countersign.action')}
              </Button>
            )}
          </Item>
        ))}
      </ItemList>
      {signing && (
        <SignDialog
          title={t('approvals.countersign.title', { name: signing.fullName })}
          action={t('approvals.countersign.action')}
          onClose={() => setSigning(null)}
          onSign={async (answers) => {
            await write(approvals.countersign, { suspensionId: signing.suspensionId, answers });
            notify('good', t('approvals.countersign.done'));
          }}
        >
          <p>
            {causeOf(signing)} {t('approvals.countersign.body')}
          </p>
        </SignDialog>
      )}
    </Card>
  );
}
