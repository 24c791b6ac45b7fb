import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { passkeys } from '#contract/methods/passkeys';
import { paths } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { Alert, Button, notifyFailure, Row } from '#renderer/ui';

const homes: string[] = [paths.dashboard, paths.launcher, paths.account, paths.signInMethods];

/** A line on the first page after sign-in. It is no dialog, since someone may be waiting at the desk. */
export function PasskeyOffer(): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const isAtHome = homes.includes(useLocation().pathname);
  const [isAccepted, setAccepted] = useState(false);
  const showsPrompt = useOperation(passkeys.preference, {}).data?.showsPrompt;
  if (!showsPrompt || !isAtHome || isAccepted) return null;

  const accept = (): void => {
    setAccepted(true);
    void navigate(`${paths.signInMethods}?isPasskeyEnrollment=true`);
  };
  const action = (
    <Row>
      <Button isSmall onPress={accept}>
        {t('passkeys.accept')}
      </Button>
      <Button
        isSmall
        variant="quiet"
        onPress={() =>
          void write(passkeys.setPreference, { showsPrompt: false }).catch(notifyFailure)
        }
      >
        {t('passkeys.decline')}
      </Button>
    </Row>
  );
  return (
    <Alert tone="info" action={action}>
      {t('passkeys.offer')}
    </Alert>
  );
}
