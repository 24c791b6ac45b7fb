import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Fingerprint, Form, Gate, TextField, useForm } from '#renderer/ui';
import { StepActions } from './StepActions.tsx';

interface SharedDesk {
  address: string;
  fingerprint: string;
}

function PairForm({ desk, onBack }: { desk: SharedDesk; onBack: () => void }): ReactNode {
  const call = useCall();
  const form = useForm({ initial: {}, submit: () => call(desktop.connect, desk) });
  const actions = (
    <StepActions action={t('pairing.action')} isPending={form.isPending} onBack={onBack} />
  );
  return (
    <Gate title={t('pairing.title')} summary={t('pairing.summary', { address: desk.address })}>
      <Form form={form} actions={actions}>
        <Fingerprint value={desk.fingerprint} />
        <p>{t('pairing.ifDifferent')}</p>
      </Form>
    </Gate>
  );
}

/** With no `onBack`, this is the only way that the computer's administrator has left. */
export function ConnectForm({ onBack }: { onBack?: (() => void) | undefined }): ReactNode {
  const call = useCall();
  const [desk, setDesk] = useState<SharedDesk>();
  const form = useForm({
    initial: { address: '' },
    async submit({ address }) {
      const toCompare = await call(desktop.connect, { address });
      if (toCompare) setDesk({ address, ...toCompare });
    },
  });
  if (desk) return <PairForm desk={desk} onBack={() => setDesk(undefined)} />;
  const actions = (
    <StepActions action={t('firstRun.server.action')} isPending={form.isPending} onBack={onBack} />
  );
  return (
    <Gate title={t('firstRun.server.title')} summary={t('firstRun.server.summary')}>
      <Form form={form} actions={actions}>
        <TextField
          {...form.field('address')}
          label={t('firstRun.server.address')}
          hint={t('firstRun.server.addressHint')}
          autoFocus
        />
      </Form>
    </Gate>
  );
}
