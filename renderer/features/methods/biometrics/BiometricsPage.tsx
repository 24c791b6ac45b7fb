import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Page, TabLinks, useTableState } from '#renderer/ui';
import { NoticeTab } from './NoticeTab.tsx';
import { ConsentsTab, ReceiptsTab } from './RecordTabs.tsx';
import { SettingsTab } from './SettingsTab.tsx';
import { StationsTab } from './StationsTab.tsx';

const screens = {
  settings: SettingsTab,
  stations: StationsTab,
  notice: NoticeTab,
  consents: ConsentsTab,
  receipts: ReceiptsTab,
};

const tabs = Object.keys(screens) as (keyof typeof screens)[];

export default function BiometricsPage(): ReactNode {
  const wanted = useTableState().filter('tab');
  const current = tabs.find((tab) => tab === wanted) ?? 'settings';
  const Screen = screens[current];
  const title = message('menu', 'biometrics');
  return (
    <Page title={title} summary={t('biometrics.summary')}>
      <TabLinks
        label={title}
        tabs={tabs.map((tab) => ({
          label: t(`biometrics.tabs.${tab}`),
          to: `?tab=${tab}`,
          isCurrent: tab === current,
        }))}
      />
      <Screen />
    </Page>
  );
}
