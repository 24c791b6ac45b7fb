import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { approvals, type Seat } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { Alert, Card, EmptyState, Loaded, Page } from '#renderer/ui';
import { NewFactors } from '../own/NewFactors.tsx';
import { ChangesCard } from './ChangesCard.tsx';
import { ListCard } from './ListCard.tsx';
import { ReadyCard } from './ReadyCard.tsx';
import { SuspensionsCard } from './SuspensionsCard.tsx';

export default function ApprovalsPage(): ReactNode {
  return (
    <Page title={message('menu', 'approvals')} summary={t('approvals.summary')}>
      <Loaded query={useOperation(approvals.queue, {})}>
        {({ ready, lists, suspensions, changes, order: [firstSeat], ownSeats, signerIds }) => {
          if (!firstSeat) return <Alert tone="info">{message('errors', 'epcsNotSetUp')}</Alert>;
          const seats: Seat[] = ownSeats.filter((seat) => seat !== 'proof');
          return (
            <>
              {seats.length === 0 && <Alert tone="neutral">{t('approvals.noSeat')}</Alert>}
              <NewFactors />
              {changes.length > 0 && <ChangesCard changes={changes} />}
              {suspensions.length > 0 && (
                <SuspensionsCard suspensions={suspensions} isSeated={seats.length > 0} />
              )}
              {lists.map((list) => (
                <ListCard key={list.listId} list={list} ownSeats={seats} signerIds={signerIds} />
              ))}
              {ready.length > 0 && (
                <ReadyCard
                  ready={ready}
                  signerIds={signerIds}
                  seat={firstSeat}
                  isOwnTurn={seats.includes(firstSeat)}
                />
              )}
              {ready.length + lists.length + suspensions.length + changes.length === 0 && (
                <Card>
                  <EmptyState
                    icon={ClipboardCheck}
                    title={t('approvals.none')}
                    hint={t('approvals.noneHint')}
                  />
                </Card>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
