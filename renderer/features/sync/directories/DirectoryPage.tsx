import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import {
  directories,
  kindOfDirectory,
  syncStatus,
  type Directory,
} from '#contract/sync/directories';
import { formatTime, t, useMay, useOperation, usePolling } from '#renderer/core';
import { Alert, Button, Loaded, Page, Row, TabLinks, useTableState } from '#renderer/ui';
import { ChoicesForm } from './ChoicesForm.tsx';
import { ConnectionForm } from './ConnectionForm.tsx';
import { DirectoryStatus } from './describe.tsx';
import { DirectoryActions } from './DirectoryActions.tsx';
import { RunDialog } from './RunDialog.tsx';
import { ComputersTable, RunsTable } from './tables.tsx';

function DirectoryView({ directory }: { directory: Directory }): ReactNode {
  const { directoryId, name, connection, running, lastSync, nextRunAt, activePeople } = directory;
  const mayManage = useMay()(directories.choose);
  const [runId, setRunId] = useState<string>();
  const kind = kindOfDirectory(connection);
  const screens = {
    log: <RunsTable directoryId={directoryId} onOpen={setRunId} />,
    people: mayManage && <ChoicesForm directory={directory} />,
    computers: 'readsComputers' in connection && connection.readsComputers && (
      <ComputersTable directoryId={directoryId} />
    ),
    connection: mayManage && <ConnectionForm kind={kind} directory={directory} />,
  };
  const tabs = (Object.keys(screens) as (keyof typeof screens)[]).filter((tab) => screens[tab]);
  const wanted = useTableState().filter('tab');
  const current = tabs.find((tab) => tab === wanted) ?? 'log';

  const facts = [
    t(`directories.kinds.${kind}`),
    t('directories.people', { count: activePeople }),
    nextRunAt && t('directories.next', { time: formatTime(nextRunAt) }),
  ];
  const summary = (
    <Row>
      <DirectoryStatus directory={directory} />
      {facts.filter(Boolean).join(' · ')}
    </Row>
  );
  const news = running ?? (lastSync?.problem ? lastSync : null);
  return (
    <Page
      title={name}
      summary={summary}
      actions={<DirectoryActions directory={directory} onRun={setRunId} />}
    >
      {news && (
        <Alert
          tone={running ? 'info' : news.status > syncStatus.partiallySynced ? 'bad' : 'caution'}
          action={
            <Button isSmall onPress={() => setRunId(news.runId)}>
              {t(news.isHeld ? 'directories.review' : 'directories.show')}
            </Button>
          }
        >
          {news.problem ?? t('directories.underWay')}
        </Alert>
      )}
      <TabLinks
        label={name}
        tabs={tabs.map((tab) => ({
          label: t(`directories.tabs.${tab}`),
          isCurrent: tab === current,
          to: `?tab=${tab}`,
        }))}
      />
      {screens[current]}
      {runId && <RunDialog key={runId} directory={directory} runId={runId} onClose={setRunId} />}
    </Page>
  );
}

export default function DirectoryPage(): ReactNode {
  const { id: directoryId = '' } = useParams();
  const query = useOperation(directories.get, { directoryId });
  usePolling(() => query.refetch({ cancelRefetch: false }), !!query.data?.running, 1000);
  return (
    <Loaded query={query}>
      {(directory) => <DirectoryView key={directoryId} directory={directory} />}
    </Loaded>
  );
}
