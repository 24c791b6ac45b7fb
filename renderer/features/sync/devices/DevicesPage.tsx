import { ScrollText, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import type { AuditRecord } from '#contract/people/audit';
import { message, paths } from '#contract/platform/core';
import { devices } from '#contract/sync/devices';
import { t, useMay, useRows } from '#renderer/core';
import { recordColumns, RecordDialog } from '#renderer/features/people/audit';
import {
  Button,
  Card,
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  TabLinks,
  useTableState,
} from '#renderer/ui';
import { CommandsCard } from './CommandsCard.tsx';
import { DeviceDialog } from './DeviceDialog.tsx';
import { DeviceList } from './DeviceList.tsx';
import { IntuneTab } from './IntuneTab.tsx';

const logColumns = [
  recordColumns.time,
  recordColumns.event,
  recordColumns.subject,
  recordColumns.actor,
];

function ProvisioningLog(): ReactNode {
  const state = useTableState();
  const list = devices.provisioningLog;
  const query = useRows(list, { before: state.before });
  const [opened, setOpened] = useState<AuditRecord | null>(null);
  const title = t('devices.tabs.provisioning');
  return (
    <Card title={title} actions={<ExportMenu list={list} filter={{}} isSmall />} isFlush>
      <DataTable
        isBare
        label={title}
        query={query}
        columns={logColumns}
        idOf={(record) => record.sequence}
        onOpen={setOpened}
        pager={state.keyedPager}
        onReset={state.reset}
        firstUse={{ icon: ScrollText, title: t('audit.none') }}
      />
      {opened && <RecordDialog record={opened} onClose={() => setOpened(null)} />}
    </Card>
  );
}

const tabs = [
  { name: 'all', to: paths.devices, content: <DeviceList /> },
  { name: 'commands', to: `${paths.devices}?tab=commands`, content: <CommandsCard /> },
  { name: 'logs', to: paths.collectedLogs, content: <CommandsCard onlyWithOutput /> },
  { name: 'intune', to: `${paths.devices}?tab=intune`, content: <IntuneTab /> },
  { name: 'provisioning', to: `${paths.devices}?tab=provisioning`, content: <ProvisioningLog /> },
] as const;

export default function DevicesPage(): ReactNode {
  const navigate = useNavigate();
  const [params] = useSearchParams();
  const wanted = useLocation().pathname === paths.collectedLogs ? 'logs' : params.get('tab');
  const current = tabs.find(({ name }) => name === wanted) ?? tabs[0];
  const [isAdding, setAdding] = useState(false);
  const title = message('menu', 'devices');
  const actions = useMay()(devices.add) && current.name === 'all' && (
    <>
      <Button icon={Upload} onPress={() => void navigate(paths.importDevices)}>
        {t('devices.import.action')}
      </Button>
      <NewButton label={t('devices.add')} onPress={() => setAdding(true)} />
    </>
  );
  return (
    <Page title={title} summary={t('devices.summary')} actions={actions}>
      <TabLinks
        label={title}
        tabs={tabs.map(({ name, to }) => ({
          label: t(`devices.tabs.${name}`),
          to,
          isCurrent: name === current.name,
        }))}
      />
      {current.content}
      {isAdding && <DeviceDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
