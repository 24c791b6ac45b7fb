import { useState, type ReactNode } from 'react';
import { mailedLinks } from '#contract/methods/mailed-links';
import { alerts } from '#contract/sign-in/alerts';
import { t, useCall, useConsoleState } from '#renderer/core';
import {
  Alert,
  Button,
  Form,
  FormActions,
  Gate,
  SelectField,
  TextField,
  useForm,
} from '#renderer/ui';

const troubles = ['password', 'pin', 'locked'] as const;

type Trouble = (typeof troubles)[number];

interface TroubleProps {
  who: { companyHostName: string | undefined; userName: string };
  onBack: () => void;
}

/** For someone who has forgotten their password or PIN, or is locked out. */
export function TroubleScreen({ who, onBack }: TroubleProps): ReactNode {
  const call = useCall();
  const { serverAddress, isHosted } = useConsoleState();
  const [asked, setAsked] = useState<Trouble>();
  const form = useForm<{ userName: string; trouble: Trouble }>({
    initial: { userName: who.userName, trouble: 'password' },
    async submit({ trouble, userName }) {
      const person = { userName, companyHostName: who.companyHostName };
      await (trouble === 'locked'
        ? call(alerts.requestUnlock, person)
        : call(mailedLinks.forgot, { ...person, factor: trouble }));
      setAsked(trouble);
    },
  });

  if (asked) {
    return (
      <Gate title={t('trouble.title')}>
        <Alert tone="good">
          {t(asked === 'locked' ? 'trouble.unlockAsked' : 'trouble.linkSent')}
        </Alert>
        {asked !== 'locked' && !serverAddress && !isHosted && <p>{t('trouble.openHere')}</p>}
        <Button onPress={onBack}>{t('trouble.back')}</Button>
      </Gate>
    );
  }
  const action = t(form.values.trouble === 'locked' ? 'trouble.askUnlock' : 'trouble.sendLink');
  return (
    <Gate title={t('trouble.title')}>
      <Form form={form} actions={<FormActions form={form} action={action} onCancel={onBack} />}>
        <SelectField
          {...form.field('trouble')}
          label={t('trouble.what')}
          options={troubles.map((value) => ({ value, label: t(`trouble.kinds.${value}`) }))}
        />
        <TextField {...form.field('userName')} label={t('person.userName')} autoFocus />
      </Form>
    </Gate>
  );
}
