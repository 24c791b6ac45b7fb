import type { ReactNode } from 'react';
import { server } from '#contract/platform/server';
import { formatTime, t, useOperation, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  Details,
  Loaded,
  notifyFailure,
  Page,
  Row,
  Stack,
} from '#renderer/ui';

export default function ClockPage(): ReactNode {
  const write = useWrite();
  const query = useOperation(server.clock, {}, { everyMs: 5000 });
  return (
    <Page title={t('clock.title')} summary={t('clock.summary')} isNarrow>
      <Loaded query={query}>
        {({ now, expected, needsConfirming }) => (
          <Card>
            <Stack>
              <Details
                items={[
                  [t('clock.now'), formatTime(now)],
                  [t('clock.expected'), formatTime(needsConfirming ? expected : now)],
                ]}
              />
              <Alert tone={needsConfirming ? 'caution' : 'good'}>
                {t(needsConfirming ? 'clock.jumped' : 'clock.fine')}
              </Alert>
              {needsConfirming && (
                <Row justify="end">
                  <Button
                    variant="primary"
                    onPress={() => void write(server.confirmClock, { now }).catch(notifyFailure)}
                  >
                    {t('clock.confirm')}
                  </Button>
                </Row>
              )}
            </Stack>
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
