import { AppWindow, Globe, Monitor } from 'lucide-react';
import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { selfService } from '#contract/support/self-service';
import { formatTime, t, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  Item,
  ItemList,
  Loaded,
  notify,
  notifyFailure,
  Page,
  Pill,
} from '#renderer/ui';

export default function OwnSessionsPage(): ReactNode {
  const write = useWrite();
  const query = useOperation(selfService.sessions, {});
  const end = (sessionId?: string) => (): void =>
    void write(selfService.endSessions, { sessionId }).then(
      () => notify('good', t('own.signedOut')),
      notifyFailure,
    );

  const hasOthers = query.data?.rows.some(({ isCurrent }) => !isCurrent);
  return (
    <Page
      title={message('menu', 'ownSessions')}
      summary={t('own.sessionsSummary')}
      actions={hasOthers && <Button onPress={end()}>{t('own.signOutOthers')}</Button>}
      isNarrow
    >
      <Card isFlush>
        <Loaded query={query}>
          {({ rows }) => (
            <ItemList>
              {rows.map(
                ({ sessionId, application, station, browser, address, activeAt, isCurrent }) => (
                  <Item
                    key={sessionId}
                    icon={application ? AppWindow : station ? Monitor : Globe}
                    title={application ?? station ?? browser ?? t('own.unknownDevice')}
                    note={[
                      application && browser,
                      address,
                      t('methods.lastUsed', { time: formatTime(activeAt) }),
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  >
                    {isCurrent ? (
                      <Pill tone="good">{t('own.thisSession')}</Pill>
                    ) : (
                      <Button isSmall onPress={end(sessionId)}>
                        {t('own.endSession')}
                      </Button>
                    )}
                  </Item>
                ),
              )}
            </ItemList>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
