import type { ReactNode } from 'react';
import {
  biometrics,
  type BiometricEnrolment,
  type ConsentDocument,
} from '#contract/methods/biometrics';
import { isRefusal } from '#contract/platform/core';
import { t, useCall, useConsoleState, useOperation } from '#renderer/core';
import {
  Button,
  Checkbox,
  Form,
  Gate,
  Loaded,
  Row,
  Submit,
  TextField,
  useForm,
} from '#renderer/ui';
import { NoticeText } from './NoticeText.tsx';

interface ConsentStepProps {
  enrolment: BiometricEnrolment;
  onSigned: () => void;
  onDecline: () => void;
}

function Signing({
  notice: { language, version, text },
  enrolment: { flowId, fullName },
  onSigned,
  onDecline,
  onOutdated,
}: ConsentStepProps & { notice: ConsentDocument; onOutdated: () => void }): ReactNode {
  const call = useCall();
  const form = useForm({
    // An agreement holds only for the words that were on the screen when it was given.
    initial: { agreedTo: '', signature: '' },
    check: ({ signature }) => ({
      signature: signature.trim().length < 2 ? t('consent.signatureNeeded') : undefined,
    }),
    async submit({ signature }) {
      await call(biometrics.signConsent, { flowId, language, version, text, signature }).catch(
        (error: unknown) => {
          if (isRefusal(error, 'consentChanged')) onOutdated();
          throw error;
        },
      );
      onSigned();
    },
  });
  const hasAgreed = form.values.agreedTo === text;
  const actions = (
    <Row justify="end">
      <Button onPress={onDecline}>{t('consent.decline')}</Button>
      <Submit form={form} isDisabled={!hasAgreed}>
        {t('consent.sign')}
      </Submit>
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <NoticeText language={language} version={version} text={text} />
      <Checkbox
        isSelected={hasAgreed}
        onChange={(isOn) => form.set({ agreedTo: isOn ? text : '' })}
      >
        {t('consent.agree', { name: fullName })}
      </Checkbox>
      <TextField {...form.field('signature')} label={t('consent.signature')} />
    </Form>
  );
}

export function ConsentStep(props: ConsentStepProps): ReactNode {
  const { language } = useConsoleState();
  const query = useOperation(biometrics.consentDocument, { language });
  const summary = t('consent.summary', { name: props.enrolment.fullName });
  return (
    <Gate title={t('consent.title')} summary={summary} isWide>
      <Loaded query={query}>
        {(notice) => <Signing {...props} notice={notice} onOutdated={() => void query.refetch()} />}
      </Loaded>
      {query.isError && <Button onPress={props.onDecline}>{t('common.cancel')}</Button>}
    </Gate>
  );
}
