import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { phones, type PhoneEnrolment } from '#contract/methods/phones';
import { t } from '#renderer/core';
import { AppSteps, FaceStep } from '#renderer/features/methods/phones';
import { Alert, Button, Form, Gate, Stack, Submit, TextField, useForm } from '#renderer/ui';
import type { BrowserTransport } from '../browser-transport.ts';
import { callService } from '../call-service.ts';
import { addAccount } from './accounts.ts';

function ChooseWay({
  enrolment,
  onAdded,
}: {
  enrolment: PhoneEnrolment;
  onAdded: () => void;
}): ReactNode {
  const [way, setWay] = useState<'face' | 'page' | 'app' | 'appDone'>(
    enrolment.isFacePending ? 'face' : 'page',
  );
  const form = useForm({ initial: {}, submit: () => addAccount(enrolment).then(onAdded) });
  const actions = (
    <Stack gap={2}>
      <Submit form={form}>{t('phone.useThis')}</Submit>
      <Button onPress={() => setWay('app')}>{t('phone.useApp')}</Button>
    </Stack>
  );
  return (
    <Gate
      title={t('enrol.title', { name: enrolment.fullName })}
      summary={way === 'page' && t('phone.onlyOwn')}
    >
      {way === 'face' && <FaceStep codeId={enrolment.codeId} onVerified={() => setWay('page')} />}
      {way === 'page' && <Form form={form} actions={actions} />}
      {way === 'app' && (
        <AppSteps enrolment={enrolment} isOnPhone onDone={() => setWay('appDone')}>
          <Button onPress={() => setWay('page')}>{t('common.cancel')}</Button>
        </AppSteps>
      )}
      {way === 'appDone' && <Alert tone="good">{t('enrol.progress.done')}</Alert>}
    </Gate>
  );
}

interface AddAccountProps {
  browser: BrowserTransport;
  /** From the QR code or the link. Empty when it is to be typed. */
  codeId: string;
  onAdded: () => void;
  onCancel: (() => void) | undefined;
}

export function AddAccount({ browser, codeId, onAdded, onCancel }: AddAccountProps): ReactNode {
  const [enrolment, setEnrolment] = useState<PhoneEnrolment>();
  const form = useForm({
    initial: { codeId },
    async submit(input) {
      const opened = await callService(phones.open, input);
      await browser.showCompany(opened.companyHostName);
      setEnrolment(opened);
    },
  });
  const openScanned = useEffectEvent(() => void (codeId && form.submit()));
  useEffect(() => openScanned(), []);

  if (enrolment) return <ChooseWay enrolment={enrolment} onAdded={onAdded} />;
  const actions = (
    <Stack gap={2}>
      <Submit form={form}>{t('common.continue')}</Submit>
      {onCancel && <Button onPress={onCancel}>{t('common.cancel')}</Button>}
    </Stack>
  );
  return (
    <Gate title={t('phone.add')} summary={t('phone.addSummary')}>
      <Form form={form} actions={actions}>
        <TextField {...form.field('codeId')} label={t('phone.code')} />
      </Form>
    </Gate>
  );
}
