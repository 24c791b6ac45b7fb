import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Page, TabLinks } from '#renderer/ui';
import { Providers } from './Providers.tsx';
import { Templates } from './Templates.tsx';

const tabs = ['providers', 'templates'] as const;

export default function MessagingPage(): ReactNode {
  const [params] = useSearchParams();
  const current = tabs.find((tab) => tab === params.get('tab')) ?? 'providers';
  const title = message('menu', 'messaging');
  const links = tabs.map((tab) => ({
    to: `?tab=${tab}`,
    isCurrent: tab === current,
    label: t(`messaging.tabs.${tab}`),
  }));
  return (
    <Page title={title} summary={t('messaging.summary')}>
      <TabLinks label={title} tabs={links} />
      {current === 'providers' ? <Providers /> : <Templates />}
    </Page>
  );
}
