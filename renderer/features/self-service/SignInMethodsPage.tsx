import type { ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import { t, useOperator } from '../../core/index.ts';
import { Alert, Page } from '../../ui/index.ts';
import { OwnBiometricsCard } from '../biometrics/index.ts';
import { RecoveryCodesCard } from '../recovery/index.ts';
import { OwnSecondFactors } from './OwnSecondFactors.tsx';
import { OwnSecrets } from './OwnSecrets.tsx';

export function SignInMethodsPage(): ReactNode {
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
