import type { ReactNode } from 'react';
import { factors } from '../../../contract/factors/index.ts';
import { t, useConsoleState, useOperation, useOperator } from '../../core/index.ts';
import { Avatar, Card, Details, Loaded, Page, Pill, Split, Text } from '../../ui/index.ts';
import { UserDetails } from '../users/index.ts';

export function AccountPage(): ReactNode {
  const { user, company } = useOperator();
  const { serverAddress, hasKeychain, stationFingerprint } = useConsoleState();
  const mine = useOperation(factors.mine, {});

  const methods = (
    <Card title={t('account.methods')}>
      <Loaded query={mine}>
        {({ rows }) => (
          <Details
            items={rows.map(({ factor, enrolled }) => [
              t(`factors.names.${factor}`),
              <Pill key={factor} tone={enrolled ? 'good' : 'neutral'}>
                {t(enrolled ? 'factors.isSet' : 'factors.notSet')}
              </Pill>,
            ])}
          />
        )}
      </Loaded>
    </Card>
  );
  const computer = (
    <Card title={t('stations.thisComputer')}>
      <Details
        items={[
          [t('account.service'), serverAddress ?? t('account.embedded')],
          [t('stations.key'), stationFingerprint && <Text number>{stationFingerprint}</Text>],
          [
            t('account.keychain'),
            t(hasKeychain ? 'account.keychainUsed' : 'account.keychainMissing'),
          ],
        ]}
      />
    </Card>
  );
  return (
    <Page
      title={user.fullName}
      summary={t('account.summary', { company: company.companyName })}
      lead={<Avatar name={user.fullName} isLarge />}
    >
      <Split main={<UserDetails user={user} />} below={computer} side={methods} />
    </Page>
  );
}
