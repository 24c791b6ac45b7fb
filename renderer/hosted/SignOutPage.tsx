import { useEffect, useState, type ReactNode } from 'react';
import { signOns } from '#contract/access/sso';
import { browserSignOutPath, failureOf } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { Alert, Gate } from '#renderer/ui';
import type { BrowserTransport } from './browser-transport.ts';
import { callService } from './call-service.ts';

export function SignedOut(): ReactNode {
  return <Gate title={t('signOn.signedOut')} summary={t('signOn.signedOutHint')} />;
}

/** It asks nothing: whoever pressed an application's Sign out may have walked away already. */
export function SignOutPage({ browser }: { browser: BrowserTransport }): ReactNode {
  const [outcome, setOutcome] = useState<{ problem?: string }>();
  useEffect(() => {
    const leave = async (): Promise<void> => {
      const { companyHostName } = await callService(signOns.leave, {});
      setOutcome({});
      if (companyHostName) await browser.showCompany(companyHostName).catch(() => undefined);
    };
    leave().catch((error: unknown) => setOutcome({ problem: failureOf(error).message }));
  }, [browser]);

  if (!outcome?.problem) return outcome && <SignedOut />;
  return (
    <Gate title={t('shell.signOut')}>
      <Alert tone="bad">{outcome.problem}</Alert>
    </Gate>
  );
}

/** Above the sign-in form, which would otherwise suggest that nobody is signed in. */
export function StillSignedIn(): ReactNode {
  const fullName = useOperation(signOns.whoIsHere, {}, { isKept: false }).data?.fullName;
  const action = <a href={browserSignOutPath}>{t('shell.signOut')}</a>;
  return (
    fullName && (
      <Alert tone="caution" action={action}>
        {t('signOn.stillIn', { fullName })}
      </Alert>
    )
  );
}
