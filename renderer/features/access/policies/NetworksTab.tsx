import { Network as NetworkIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { policies, type Network } from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { countryName, t, useOperation, useWrite } from '#renderer/core';
import { Card, ExportMenu, Item, ItemList, Loaded, Text } from '#renderer/ui';
import { CountryFileCard } from './CountryFileCard.tsx';
import { NetworkDialog } from './NetworkDialog.tsx';
import { AddButton, ItemMenu, Lead } from './parts.tsx';

const mostShown = 12;

function contentsOf({ ranges, addressTypes, countries }: Network): string {
  const all = [
    ...addressTypes.map((type) => message('addressTypes', type)),
    ...countries.map(countryName),
    ...ranges,
  ];
  const count = all.length - mostShown;
  return [
    ...all.slice(0, mostShown),
    ...(count > 0 ? [t('policies.network.more', { count })] : []),
  ].join(' · ');
}

export function NetworksTab(): ReactNode {
  const write = useWrite();
  const query = useOperation(policies.networks, {});
  const itemOf = (network: Network): ReactNode => (
    <Item
      key={network.networkId}
      icon={NetworkIcon}
      title={network.name}
      note={contentsOf(network)}
    >
      <Text muted>{t('policies.ruleCount', { count: network.rules })}</Text>
      <ItemMenu
        name={network.name}
        editor={(onClose) => <NetworkDialog network={network} onClose={onClose} />}
        onDelete={() => write(policies.deleteNetwork, { networkId: network.networkId })}
      />
    </Item>
  );
  return (
    <Loaded query={query}>
      {({ rows, countryFile, yourAddress: address }) => (
        <>
          <Lead text={t('policies.network.intro', { address })}>
            <ExportMenu list={policies.networks} filter={{}} />
            <AddButton
              label={t('policies.network.add')}
              editor={(onClose) => <NetworkDialog onClose={onClose} />}
            />
          </Lead>
          <Card isFlush>
            <ItemList
              firstUse={{
                icon: NetworkIcon,
                title: t('policies.network.none'),
                hint: t('policies.network.noneHint'),
              }}
            >
              {rows.map(itemOf)}
            </ItemList>
          </Card>
          <CountryFileCard countryFile={countryFile} />
        </>
      )}
    </Loaded>
  );
}
