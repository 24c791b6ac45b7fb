import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { signUpPath } from '#contract/platform/core';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Button, Note, notifyFailure, Row } from '#renderer/ui';

function ServerLine({ address }: { address: string }): ReactNode {
  const call = useCall();
  const { isServerManaged } = useConsoleState();
  const [isAsking, setAsking] = useState(false);
  return (
    <Row>
      <Note>{t(isAsking ? 'signIn.forgetServer' : 'signIn.server', { address })}</Note>
      {!isServerManaged && (
        <Button variant="quiet" isSmall onPress={() => setAsking(!isAsking)}>
          {t(isAsking ? 'common.cancel' : 'signIn.changeServer')}
        </Button>
      )}
      {isAsking && (
        <Button variant="danger" isSmall onPress={() => void call(desktop.forgetServer, {})}>
          {t('signIn.forget')}
        </Button>
      )}
    </Row>
  );
}

/** The ways to another company, a new one, or another server. */
function SignInFooter(): ReactNode {
  const call = useCall();
  const { serverAddress, companyName, hasOtherCompanies, isSignUpOpen } = useConsoleState();
  const chooseAgain = (): void =>
    void call(desktop.chooseCompany, { hostName: null }).catch(notifyFailure);
  return (
    <Row justify="center" gap={3}>
      {companyName && hasOtherCompanies && (
        <Button variant="quiet" isSmall onPress={chooseAgain}>
          {t('organization.change')}
        </Button>
      )}
      {isSignUpOpen && <a href={signUpPath}>{t('organization.signUp')}</a>}
      {serverAddress && <ServerLine address={serverAddress} />}
    </Row>
  );
}

/** Undefined where it would be empty. */
export function useSignInFooter(): ReactNode {
  const { serverAddress, companyName, hasOtherCompanies, isSignUpOpen } = useConsoleState();
  const isNeeded = !!serverAddress || isSignUpOpen || (hasOtherCompanies && !!companyName);
  return isNeeded ? <SignInFooter /> : undefined;
}
