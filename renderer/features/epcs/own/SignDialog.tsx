import { useState, type ReactNode } from 'react';
import { type TwoAnswers } from '#contract/epcs';
import { desktop } from '#contract/hosting/desktop';
import { message } from '#contract/platform/core';
import { factorTraits, factors, type FactorName } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { t, useCall, useOperation } from '#renderer/core';
import { PasskeyWait } from '#renderer/features/sign-in/flow';
import { Alert, FormDialog, SelectField, TextField, useForm } from '#renderer/ui';

interface SignDialogProps {
  title: string;
  action: string;
  onSign: (answers: TwoAnswers) => Promise<unknown>;
  onClose: () => void;
  /** What is being signed. */
  children: ReactNode;
}

/** The factor in use among those that the person has, and the field that changes it. */
function useChoice(label: string, held: FactorName[]): [FactorName | undefined, ReactNode] {
  const [chosen, setChosen] = useState<FactorName>();
  const factor = chosen ?? held[0];
  const options = held.map((value) => ({ value, label: t(`factors.names.${value}`) }));
  return [
    factor,
    factor && held.length > 1 && (
      <SelectField label={label} value={factor} onChange={setChosen} options={options} />
    ),
  ];
}

/** Takes both factors at once, for this one act. */
export function SignDialog({ onSign, children, ...dialog }: SignDialogProps): ReactNode {
  const call = useCall();
  const own = useOperation(factors.mine, {}).data?.rows;
  const secrets =
    own &&
    (['password', 'pin'] as const).filter((name) =>
      own.some(({ factor, enrolled }) => factor === name && enrolled),
    );
  const devices = useOperation(sessions.freshFactors, {}, { isKept: false })
    .data?.challenges.map(({ factor }) => factor)
    .filter((factor) => factorTraits[factor].epcs === 'token');
  const [known = 'password', knownChoice] = useChoice(t('signing.sign.known'), secrets ?? []);
  const [device, deviceChoice] = useChoice(t('signing.sign.held'), devices ?? []);

  const required = message('fields', 'required');
  const form = useForm({
    initial: { secret: '', code: '' },
    check: ({ secret, code }) => ({
      secret: secret ? undefined : required,
      code: code.trim() || device === 'passkey' ? undefined : required,
    }),
    async submit({ secret, code }): Promise<void> {
      const answer =
        device === 'passkey' ? await call(desktop.askPasskey, { purpose: 'confirm' }) : code;
      // A code that has been sent may be spent, whatever came of it.
      form.set({ code: '' });
      await onSign([
        { factor: known, answer: secret },
        { factor: device ?? 'hardwareToken', answer },
      ]);
      dialog.onClose();
    },
  });

  return (
    <FormDialog {...dialog} form={form}>
      {children}
      {devices?.length === 0 && <Alert tone="caution">{t('signing.sign.noToken')}</Alert>}
      {secrets?.length === 0 && <Alert tone="caution">{t('signing.sign.noSecret')}</Alert>}
      {knownChoice}
      <TextField
        {...form.field('secret')}
        label={t(`factors.names.${known}`)}
        type="password"
        autoFocus
      />
      {deviceChoice}
      {device === 'passkey' ? (
        form.isPending && <PasskeyWait />
      ) : (
        <TextField {...form.field('code')} label={t('signing.sign.code')} takesCode />
      )}
    </FormDialog>
  );
}
