import { Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { approvals, epcs } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { Button, Card, EmptyState, Loaded, notify, Page } from '#renderer/ui';
import { NewFactors } from './NewFactors.tsx';
import { NoteDialog } from './NoteDialog.tsx';
import { SignDialog } from './SignDialog.tsx';
import { Standing, StatePill } from './standing.tsx';

export default function OwnPrescribingPage(): ReactNode {
  const write = useWrite();
  const query = useOperation(epcs.own, {});
  const [open, setOpen] = useState<'check' | 'suspend' | null>(null);
  const onClose = (): void => setOpen(null);
  const state = query.data?.prescriber?.state;

  // One who is blocked keeps their grant, and would sign again once the block had gone.
  const isGranted = !!query.data?.prescriber?.grantedAt;
  const actions = (isGranted || state === 'awaitingApproval') && (
    <>
      <Button onPress={() => setOpen('suspend')}>{t('ownPrescribing.suspend')}</Button>
      {state === 'active' && (
        <Button variant="primary" onPress={() => setOpen('check')}>
          {t('ownPrescribing.check')}
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={message('menu', 'ownPrescribing')}
      summary={state && <StatePill state={state} />}
      actions={actions}
    >
      <NewFactors />
      <Loaded query={query}>
        {({ prescriber }) =>
          prescriber ? (
            <Standing prescriber={prescriber} />
          ) : (
            <Card>
              <EmptyState
                icon={Stethoscope}
                title={t('ownPrescribing.none')}
                hint={t('ownPrescribing.noneHint')}
              />
            </Card>
          )
        }
      </Loaded>
      {open === 'check' && (
        <SignDialog
          title={t('ownPrescribing.check')}
          action={t('ownPrescribing.test')}
          onSign={(answers) =>
            write(epcs.checkOwn, { answers }).then(() => notify('good', t('ownPrescribing.passed')))
          }
          onClose={onClose}
        >
          <p>{t('ownPrescribing.checkBody')}</p>
        </SignDialog>
      )}
      {open === 'suspend' && (
        <NoteDialog
          title={t('ownPrescribing.suspend')}
          action={t('signing.suspend')}
          onConfirm={(note) => write(approvals.suspendOwn, { note })}
          onClose={onClose}
        >
          {t('ownPrescribing.suspendBody')}
        </NoteDialog>
      )}
    </Page>
  );
}
