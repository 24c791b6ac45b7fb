import { useState, type ReactNode } from 'react';
import {
  identityProviders,
  type IdentityProvider,
  type TestResult,
} from '#contract/access/identity-providers';
import { t, textOr, useWrite } from '#renderer/core';
import { ProviderWait, useProviderSignIn } from '#renderer/features/sign-in/flow';
import { Alert, Button, Details, Dialog, Row, Stack, type Closable } from '#renderer/ui';

function Findings({ result }: { result: TestResult }): ReactNode {
  const { fault, subject, address, isVerified, isFresh, account, objection } = result;
  if (fault) return <Alert tone="bad">{t('idp.test.fault', { fault })}</Alert>;
  const reason = textOr(`audit.reasons.${objection}`, objection ?? '');
  return (
    <>
      <Alert tone={account ? 'good' : 'caution'}>
        {account ? t('idp.test.signsIn', { account }) : t('idp.test.nobody', { reason })}
      </Alert>
      <Details
        items={[
          [t('idp.test.address'), address],
          [t('idp.test.verified'), t(isVerified ? 'idp.test.yes' : 'idp.test.no')],
          [t('idp.test.subject'), subject],
          [t('idp.test.fresh'), t(isFresh ? 'idp.test.yes' : 'idp.test.notFresh')],
        ]}
      />
    </>
  );
}

export function TestDialog({
  provider,
  onClose,
}: Closable<{ provider: IdentityProvider }>): ReactNode {
  const write = useWrite();
  const [{ result, problem }, setFound] = useState<{
    result?: TestResult;
    problem?: string | undefined;
  }>({});
  const providerSignIn = useProviderSignIn(
    { purpose: 'test' },
    async (answer) => setFound({ result: await write(identityProviders.finishTest, { answer }) }),
    (text) => setFound({ problem: text }),
  );
  return (
    <Dialog title={t('idp.test.title', { name: provider.name })} onClose={onClose} isWide>
      {providerSignIn.at ? (
        <ProviderWait name={provider.name} />
      ) : (
        <Stack>
          {result ? <Findings result={result} /> : <p>{t('idp.test.body')}</p>}
          {problem && <Alert tone="bad">{problem}</Alert>}
          <Row justify="end">
            <Button onPress={onClose}>{t('common.close')}</Button>
            <Button variant="primary" onPress={() => providerSignIn.go(provider)} autoFocus>
              {t(result ? 'idp.test.again' : 'idp.test.start')}
            </Button>
          </Row>
        </Stack>
      )}
    </Dialog>
  );
}
