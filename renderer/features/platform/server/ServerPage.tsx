import type { ReactNode } from 'react';
import { failureOf } from '#contract/platform/core';
import { server, type ServerDetails } from '#contract/platform/server';
import { formatBytes, formatNumber, formatTime, t, useOperation } from '#renderer/core';
import { Alert, Card, Details, Loaded, Page, Pill, Split } from '#renderer/ui';
import { FailedTasksCard } from './FailedTasksPage.tsx';
import { SharingCard } from './SharingCard.tsx';
import { InstancesCard, JobsCard } from './tables.tsx';

function HealthCard({ details, isLost }: { details: ServerDetails; isLost: boolean }): ReactNode {
  const { version, publicUrl, certificateEndsAt, database, messagesWaiting, concerns } = details;
  const state = isLost ? 'bad' : concerns.length > 0 ? 'caution' : 'good';
  const items: [string, ReactNode][] = [
    [t('server.version'), version],
    [t('server.database'), `${t(`server.engines.${database.engine}`)} ${database.version}`],
    [t('server.size'), formatBytes(database.bytes)],
    [t('server.free'), database.freeBytes === null ? null : formatBytes(database.freeBytes)],
    [t('server.publicUrl'), publicUrl ?? t('server.noPublicUrl')],
    [t('server.certificateEnds'), certificateEndsAt && formatTime(certificateEndsAt, 'date')],
    [t('server.messagesWaiting'), formatNumber(messagesWaiting)],
  ];
  return (
    <Card
      title={t('server.health')}
      actions={<Pill tone={state}>{t(`server.states.${state}`)}</Pill>}
    >
      <Details items={items.filter(([, value]) => value !== null)} />
    </Card>
  );
}

export default function ServerPage(): ReactNode {
  const query = useOperation(server.details, {}, { everyMs: 5000 });
  return (
    <Page title={t('server.title')} summary={t('server.summary')}>
      <Loaded query={query}>
        {(details) => (
          <>
            {query.error && <Alert tone="bad">{failureOf(query.error).message}</Alert>}
            {details.concerns.map((concern) => (
              <Alert key={concern} tone="caution">
                {concern}
              </Alert>
            ))}
            <Split
              main={
                <>
                  {details.sharing && <SharingCard sharing={details.sharing} />}
                  <InstancesCard instances={details.instances} />
                </>
              }
              side={<HealthCard details={details} isLost={query.isError} />}
              below={
                <>
                  <JobsCard jobs={details.jobs} />
                  <FailedTasksCard title={t('tasks.title')} />
                </>
              }
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
