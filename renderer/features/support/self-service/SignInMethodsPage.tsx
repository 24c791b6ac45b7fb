import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { t, useOperator } from '#renderer/core';
import { OwnBiometricsCard } from '#renderer/features/methods/biometrics';
import { RecoveryCodesCard } from '#renderer/features/methods/recovery';
import { Alert, Page } from '#renderer/ui';
import { OwnSecondFactors } from './OwnSecondFactors.tsx';
import { OwnSecrets } from './OwnSecrets.tsx';

export default function SignInMethodsPage(): ReactNode {
  return (
    <Page title={message('menu', 'signInMethods')} summary={t('own.methodsSummary')} isNarrow>
      {!useOperator().mayEnrol && (
        <Alert tone="neutral">{message('errors', 'enrolmentDisabled')}</Alert>
      )}
      <OwnSecondFactors />
      <OwnSecrets />
      <OwnBiometricsCard />
      <RecoveryCodesCard />
    </Page>
  );
}
