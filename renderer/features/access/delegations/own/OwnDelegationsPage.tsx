import { Handshake, UserRound, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { delegations, type Delegation } from '#contract/access/delegations';
import { message } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { Card, Item, ItemList, Loaded, NewButton, Page } from '#renderer/ui';
import { applicationsOf, datesOf, StatePill, useDelegationTasks } from './parts.tsx';

function noteOf(delegation: Delegation): string {
  const { reason, arrangedBy: name } = delegation;
  const arranged = name && t('delegating.arrangedBy', { name });
  return [applicationsOf(delegation), datesOf(delegation), reason, arranged]
    .filter(Boolean)
    .join(' · ');
}

export default function OwnDelegationsPage(): ReactNode {
  const query = useOperation(delegations.own, {});
  const { add, menuFor, dialog } = useDelegationTasks();
  const itemOf = (delegation: Delegation, isGiven: boolean): ReactNode => (
    <Item
      key={delegation.delegationId}
      icon={isGiven && delegation.delegate.kind === 'group' ? UsersRound : UserRound}
      title={isGiven ? delegation.delegate.name : delegation.fullName}
      note={noteOf(delegation)}
    >
      <StatePill state={delegation.state} />
      {isGiven && menuFor(delegation)}
    </Item>
  );
  return (
    <Page
      title={message('menu', 'ownDelegations')}
      summary={t('delegating.summary')}
      actions={<NewButton label={t('delegating.add')} onPress={add} />}
      isNarrow
    >
      <Loaded query={query}>
        {({ given, received }) => (
          <>
            <Card title={t('delegating.given')} isFlush>
              <ItemList
                firstUse={{
                  icon: Handshake,
                  title: t('delegating.none'),
                  hint: t('delegating.noneHint'),
                }}
              >
                {given.map((row) => itemOf(row, true))}
              </ItemList>
            </Card>
            {received.length > 0 && (
              <Card title={t('delegating.received')} isFlush>
                <ItemList>{received.map((row) => itemOf(row, false))}</ItemList>
              </Card>
            )}
          </>
        )}
      </Loaded>
      {dialog}
    </Page>
  );
}
