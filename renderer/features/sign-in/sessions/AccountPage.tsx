import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { deskFactorName, factors } from '#contract/sign-in/factors';
import { t, useConsoleState, useOperation, useOperator } from '#renderer/core';
import { UserDetails } from '#renderer/features/people/users';
import { Avatar, Button, Card, Details, Loaded, Page, Pill, Split, Text } from '#renderer/ui';

export default function AccountPage(): ReactNode {
  const { user, company, mayEnrol } = useOperator();
  const { serverAddress, hasKeychain, stationFingerprint } = useConsoleState();
  const navigate = useNavigate();
  const mine = useOperation(factors.mine, {});

  const methods = (
    <Card
      title={t('account.methods')}
      actions={mayEnrol && <Link to={paths.signInMethods}>{t('account.manage')}</Link>}
    >
      <Loaded query={mine}>
        {({ rows }) => (
          <Details
            items={rows
              .filter(
                ({ factor, enrolled }) => enrolled || deskFactorName.safeParse(factor).success,
              )
              .map(({ factor, enrolled }) => [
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
    <Card title={t('account.thisComputer')}>
      <Details
        items={[
          [t('account.service'), serverAddress ?? t('account.embedded')],
          [t('account.stationKey'), stationFingerprint && <Text number>{stationFingerprint}</Text>],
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
      actions={
        !user.source?.keepsPasswords && (
          <Button icon={KeyRound} onPress={() => void navigate(paths.changePassword)}>
            {t('password.change')}
          </Button>
        )
      }
    >
      <Split main={<UserDetails user={user} />} below={computer} side={methods} />
    </Page>
  );
}
