import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Page, TabLinks } from '#renderer/ui';
import { CustomerInvoices } from './CustomerInvoices.tsx';
import { PricesTab } from './PricesTab.tsx';
import { DetailsTab, GatewayTab } from './SettingTabs.tsx';

const tabs = {
  invoices: CustomerInvoices,
  prices: PricesTab,
  gateway: GatewayTab,
  details: DetailsTab,
};

const names = Object.keys(tabs) as (keyof typeof tabs)[];

export default function SellerPage(): ReactNode {
  const [params] = useSearchParams();
  const current = names.find((name) => name === params.get('tab')) ?? 'invoices';
  const Tab = tabs[current];
  return (
    <Page title={message('menu', 'seller')} summary={t('billing.seller.summary')}>
      <TabLinks
        label={message('menu', 'seller')}
        tabs={names.map((name) => ({
          label: t(`billing.seller.tabs.${name}`),
          to: `?tab=${name}`,
          isCurrent: name === current,
        }))}
      />
      <Tab />
    </Page>
  );
}
