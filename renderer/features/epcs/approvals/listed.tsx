import type { ReactNode } from 'react';
import type { Prescriber, Seat, TwoAnswers } from '#contract/epcs';
import { t } from '#renderer/core';
import { SignDialog } from '../own/SignDialog.tsx';
import { columns } from '../roster/columns.tsx';

export const listColumns = [columns.name, columns.dea, columns.witness];

const mostNamed = 8;

export function namesOf(prescribers: Prescriber[]): string {
  const names = prescribers
    .slice(0, mostNamed)
    .map(({ fullName }) => fullName)
    .join(', ');
  const count = prescribers.length - mostNamed;
  return count > 0 ? t('approvals.andMore', { names, count }) : names;
}

interface SignListDialogProps {
  seat: Seat;
  prescribers: Prescriber[];
  onSign: (answers: TwoAnswers) => Promise<unknown>;
  onClose: () => void;
}

export function SignListDialog({ seat, prescribers, ...dialog }: SignListDialogProps): ReactNode {
  const count = prescribers.length;
  return (
    <SignDialog
      {...dialog}
      title={t('approvals.signTitle', { count })}
      action={t(`approvals.verbs.${seat}`)}
    >
      <p>
        <strong>{namesOf(prescribers)}</strong>
      </p>
      <p>{t(`approvals.meanings.${seat}`)}</p>
    </SignDialog>
  );
}
