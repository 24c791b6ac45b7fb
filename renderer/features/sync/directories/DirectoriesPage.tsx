import { ChevronDown, FolderSync } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { message, paths } from '#contract/platform/core';
import {
  directories,
  directoryKinds,
  kindOfDirectory,
  type Directory,
} from '#contract/sync/directories';
import { formatNumber, formatTime, t, useMay, useOperation } from '#renderer/core';
import { Button, DataTable, Menu, Page, Text, TwoLines, type TableColumn } from '#renderer/ui';
import { changesOf, connectPath, DirectoryStatus } from './describe.tsx';

const columns: TableColumn<Directory>[] = [
  {
    header: t('directories.one'),
    cell: ({ name, connection }) => (
      <TwoLines strong note={t(`directories.kinds.${kindOfDirectory(connection)}`)}>
        {name}
      </TwoLines>
    ),
  },
  { header: t('directories.activePeople'), cell: ({ activePeople }) => formatNumber(activePeople) },
  {
    header: t('directories.lastSync'),
    cell: ({ lastSync }) =>
      lastSync ? (
        <TwoLines note={lastSync.problem ?? changesOf(lastSync)}>
          {formatTime(lastSync.startedAt)}
        </TwoLines>
      ) : (
        <Text muted>—</Text>
      ),
  },
  {
    header: t('directories.status'),
    cell: (directory) => <DirectoryStatus directory={directory} />,
  },
];

export default function DirectoriesPage(): ReactNode {
  const navigate = useNavigate();
  const title = message('menu', 'directories');
  const actions = directoryKinds.map((kind) => ({
    label: t(`directories.kinds.${kind}`),
    run: () => void navigate(connectPath(kind)),
  }));
  const connect = useMay()(directories.save) && (
    <Menu
      groups={[{ actions }]}
      trigger={
        <Button variant="primary">
          {t('directories.connect')}
          <ChevronDown size={14} aria-hidden />
        </Button>
      }
    />
  );
  return (
    <Page title={title} summary={t('directories.summary')} actions={connect}>
      <DataTable
        label={title}
        query={useOperation(directories.list, {})}
        columns={columns}
        idOf={({ directoryId }) => directoryId}
        onOpen={({ directoryId }) => void navigate(paths.directory(directoryId))}
        firstUse={{
          icon: FolderSync,
          title: t('directories.none'),
          hint: t('directories.noneHint'),
        }}
      />
    </Page>
  );
}
