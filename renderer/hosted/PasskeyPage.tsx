import { Fingerprint } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { passkeys } from '#contract/methods/passkeys';
import { t } from '#renderer/core';
import { Button, Form, Gate, Prompt, useForm } from '#renderer/ui';
import type { BrowserTransport } from './browser-transport.ts';
import { callService } from './call-service.ts';
import { runCeremony } from './ceremony.ts';

/** Where a console sends the system browser, since its own window cannot use a passkey. */
export function PasskeyPage({ browser }: { browser: BrowserTransport }): ReactNode {
  const [ticket] = useState(() => location.hash.slice(1));
  const form = useForm({
    initial: {},
    async submit() {
      await browser.showCompany((await callService(passkeys.options, { ticket })).companyHostName);
      const { code, returnPort } = await runCeremony(ticket);
      // Only a program on this computer can hear this, so a link sent from elsewhere gains nothing.
      if (returnPort) location.replace(`http://127.0.0.1:${returnPort}/?code=${code}`);
    },
  });
  const start = useEffectEvent(() => void form.submit());
  useEffect(() => start(), []);

  const again = !form.isPending && (
    <Button type="submit" variant="primary">
      {t('common.retry')}
    </Button>
  );
  return (
    <Gate title={t('factors.names.passkey')} summary={t('passkeys.forConsole')}>
      <Form form={form} actions={again}>
        {form.isPending && <Prompt icon={Fingerprint} title={t('challenge.followBrowser')} />}
      </Form>
    </Gate>
  );
}
