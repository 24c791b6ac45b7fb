import type { ReactNode } from 'react';
import type { Prescriber, Seat, TwoAnswers } from '../../../../contract/epcs/index.ts';
import { t } from '../../../core/index.ts';
import { SignDialog } from '../own/SignDialog.tsx';
import { columns } from '../roster/columns.tsx';

export const listColumns = [columns.name, columns.dea, columns.witness];

const mostNamed = 8;

interface SignListDialogProps {
  seat: Seat;
  prescribers: Prescriber[];
  onSign: (answers: TwoAnswers) => Promise<unknown>;
  onClose: () => void;
}

export function SignListDialog({ seat, prescribers, ...dialog }: SignListDialogProps): ReactNode {
  const count = prescribers.length;
  const names = prescribers
    .slice(0, mostNamed)
    .map(({ fullName }) => fullName)
    .join(', ');
  return (
    <SignDialog
      {...dialog}
      title={t('approvals.signTitle', { count })}
      action={t(`approvals.verbs.${seat}`)}
    >
      <p>
        <strong>
          {count > mostNamed ? t('approvals.andMore', { names, count: count - mostNamed }) : names}
        </strong>
      </p>
      <p>{t(`approvals.meanings.${seat}`)}</p>
    </SignDialog>
  );
}
