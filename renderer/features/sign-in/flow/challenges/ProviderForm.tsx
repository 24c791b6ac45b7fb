import { useState, type ReactNode } from 'react';
import { identityProviders } from '#contract/access/identity-providers';
import { t, useOperation } from '#renderer/core';
import { Alert, Loaded, Stack } from '#renderer/ui';
import type { Asking } from './asking.ts';
import { ProviderButtons, ProviderWait } from './ProviderButtons.tsx';
import { useProviderSignIn } from './use-provider-sign-in.ts';

interface ProviderFormProps {
  asking: Pick<Asking, 'answer'>;
  /** Other ways on. */
  children: ReactNode;
}

/** Has the signed-in person give their credentials to their provider again. */
export function ProviderForm({ asking, children }: ProviderFormProps): ReactNode {
  const query = useOperation(identityProviders.mine, {});
  const [problem, setProblem] = useState<string>();
  const providerSignIn = useProviderSignIn(
    { purpose: 'confirm' },
    (answer) => asking.answer('provider', answer),
    setProblem,
  );
  if (providerSignIn.at) return <ProviderWait name={providerSignIn.at.name} />;
  return (
    <Stack>
      {problem && <Alert tone="bad">{problem}</Alert>}
      {query.data?.rows.length === 0 && <Alert tone="caution">{t('provider.cannotAsk')}</Alert>}
      <Stack gap={2}>
        <Loaded query={query}>
          {({ rows }) => (
            <ProviderButtons providers={rows} purpose="confirm" onPress={providerSignIn.go} />
          )}
        </Loaded>
        {children}
      </Stack>
    </Stack>
  );
}
