import { useState, type ReactNode } from 'react';
import { epcs, type SetUp } from '#contract/epcs';
import { t, useOperator, useWrite } from '#renderer/core';
import { Changes } from '#renderer/features/people/audit';
import { Button, Card, ConfirmDialog, notify, Stack } from '#renderer/ui';
import { SignDialog } from '../own/SignDialog.tsx';
import { stamped } from '../own/standing.tsx';

export function ProposalCard({
  proposal,
}: {
  proposal: NonNullable<SetUp['proposal']>;
}): ReactNode {
  const { proposalId, made } = proposal;
  const write = useWrite();
  const isOwn = useOperator().user.uniqueUserId === made.byId;
  const [open, setOpen] = useState<'confirm' | 'drop' | null>(null);
  const onClose = (): void => setOpen(null);

  const actions = (
    <>
      <Button onPress={() => setOpen('drop')}>{t('epcs.proposal.drop')}</Button>
      {!isOwn && (
        <Button variant="primary" onPress={() => setOpen('confirm')}>
          {t('epcs.proposal.confirm')}
        </Button>
      )}
    </>
  );
  return (
    <Card title={t('epcs.proposal.title')} actions={actions}>
      <Stack>
        <p>{t('epcs.proposal.body', { stamp: stamped(made) })}</p>
        <Changes record={proposal} />
      </Stack>
      {open === 'confirm' && (
        <SignDialog
          title={t('epcs.proposal.confirmTitle')}
          action={t('epcs.proposal.confirm')}
          onSign={(answers) =>
            write(epcs.confirm, { proposalId, answers }).then(() =>
              notify('good', t('epcs.proposal.confirmed')),
            )
          }
          onClose={onClose}
        >
          <p>{t('epcs.proposal.confirmBody')}</p>
        </SignDialog>
      )}
      {open === 'drop' && (
        <ConfirmDialog
          title={t('epcs.proposal.dropTitle', { name: made.by })}
          action={t('epcs.proposal.drop')}
          isDanger
          onConfirm={() => write(epcs.dropProposal, { proposalId })}
          onClose={onClose}
        >
          {t('epcs.proposal.dropBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
