import type { ReactNode } from 'react';
import { desktop } from '../../../contract/desktop/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Form, Gate, TextField, useForm } from '../../ui/index.ts';
import { StepActions } from './StepActions.tsx';

export function ConnectForm({ onBack }: { onBack: () => void }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { address: '' },
    submit: (input) => call(desktop.connect, input),
  });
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
