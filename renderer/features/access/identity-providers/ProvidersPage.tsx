import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  identityProviders,
  providerKinds,
  type ProviderKind,
} from '#contract/access/identity-providers';
import { message } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { Card, ItemList, Loaded, Menu, NewButton, Page } from '#renderer/ui';
import { DomainsCard } from './DomainsCard.tsx';
import { ProviderDialog } from './ProviderDialog.tsx';
import { ProviderItem } from './ProviderItem.tsx';

export default function ProvidersPage(): ReactNode {
  const query = useOperation(identityProviders.list, {});
  const [adding, setAdding] = useState<ProviderKind>();
  const kinds = providerKinds.map((kind) => ({
    label: t(`idp.kinds.${kind}`),
    run: () => setAdding(kind),
  }));
  const trigger = <NewButton label={t('idp.add')} />;
  return (
    <Page
      title={message('menu', 'identityProviders')}
      summary={t('idp.summary')}
      actions={
        useMay()(identityProviders.add) && <Menu trigger={trigger} groups={[{ actions: kinds }]} />
      }
    >
      <Card title={t('idp.providers')} isFlush>
        <Loaded query={query}>
          {({ rows, serviceUrl }) => (
            <ItemList firstUse={{ icon: Building2, title: t('idp.none'), hint: t('idp.noneHint') }}>
              {rows.map((provider) => (
                <ProviderItem key={provider.providerId} {...{ provider, serviceUrl }} />
              ))}
            </ItemList>
          )}
        </Loaded>
      </Card>
      <DomainsCard />
      {adding && query.data && (
        <ProviderDialog
          kind={adding}
          serviceUrl={query.data.serviceUrl}
          onClose={() => setAdding(undefined)}
        />
      )}
    </Page>
  );
}
