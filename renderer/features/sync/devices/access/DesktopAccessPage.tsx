import { Nfc } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { message, paths } from '#contract/platform/core';
import { devices } from '#contract/sync/devices';
import { t, useRows } from '#renderer/core';
import { DataTable, ExportMenu, Page, TabLinks, useTableState } from '#renderer/ui';
import { deviceColumns } from '../describe.tsx';
import { GroupsTab } from './GroupsTab.tsx';
import { RulesTab } from './RulesTab.tsx';

const columns = [
  deviceColumns.name,
  deviceColumns.belongs,
  deviceColumns.signedIn,
  deviceColumns.status,
];

function AutoLoginTab(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState();
  const query = useRows(devices.autoLogin, { page: state.page });
  const title = t('desktopAccess.tabs.autoLogin');
  return (
    <DataTable
      title={title}
      actions={<ExportMenu list={devices.autoLogin} filter={{}} isSmall />}
      {...{ query, columns }}
      label={title}
      idOf={(device) => device.deviceId}
      onOpen={({ deviceId }) => void navigate(paths.device(deviceId))}
      state={state}
      firstUse={{
        icon: Nfc,
        title: t('desktopAccess.noAutoLogin'),
        hint: t('desktopAccess.noAutoLoginHint'),
      }}
    />
  );
}

const tabs = { rules: RulesTab, groups: GroupsTab, autoLogin: AutoLoginTab };
const names = Object.keys(tabs) as (keyof typeof tabs)[];

export default function DesktopAccessPage(): ReactNode {
  const [params] = useSearchParams();
  const current = names.find((name) => name === params.get('tab')) ?? 'rules';
  const Tab = tabs[current];
  const title = message('menu', 'desktopAccess');
  const links = names.map((name) => ({
    label: t(`desktopAccess.tabs.${name}`),
    to: `?tab=${name}`,
    isCurrent: name === current,
  }));
  return (
    <Page title={title} summary={t('desktopAccess.summary')}>
      <TabLinks label={title} tabs={links} />
      <Tab />
    </Page>
  );
}
