import { useEffect, useState, type ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Alert, Gate } from '#renderer/ui';
import { handOverCode } from './provider-window.ts';

/** Passes the one-time code to the console, or the page, that began the authentication request. */
export function ProviderReturnPage(): ReactNode {
  const [fields] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const [code, port] = [fields.get('code'), Number(fields.get('port'))];
  useEffect(() => {
    if (!code) return;
    // Only a program on this computer can hear this, so a link sent from elsewhere gains nothing.
    if (port) location.replace(`http://127.0.0.1:${port}/?code=${encodeURIComponent(code)}`);
    else handOverCode(code);
  }, [code, port]);

  return (
    <Gate title={t('factors.names.provider')}>
      <Alert tone={code ? 'info' : 'bad'}>
        {code ? t('provider.returned') : message('errors', 'idpSignInFailed')}
      </Alert>
    </Gate>
  );
}
