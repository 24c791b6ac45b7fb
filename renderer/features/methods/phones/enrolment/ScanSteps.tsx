import type { ReactNode } from 'react';
import { desktop, type OutsidePage } from '#contract/hosting/desktop';
import { phones, type PhoneEnrolment } from '#contract/methods/phones';
import { t, useCall, useConsoleState, useWrite } from '#renderer/core';
import {
  Button,
  Form,
  notifyFailure,
  QrCode,
  Row,
  Submit,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import styles from './Enrolment.module.css';

interface StepsProps {
  enrolment: PhoneEnrolment;
}

export function PageSteps({ enrolment: { pageLink, codeId } }: StepsProps): ReactNode {
  const call = useCall();
  const { isDemo } = useConsoleState();
  return (
    <div className={styles.scan}>
      <ol>
        <li>{t('enrol.page.scan')}</li>
        <li>{t('enrol.page.follow')}</li>
        <li>
          {t('enrol.page.orType', { address: pageLink.replace(/^https?:\/\/|#.*/g, '') })}
          <code>{codeId}</code>
        </li>
      </ol>
      <QrCode payload={pageLink} label={t('enrol.qrCode')} />
      {isDemo && (
        <Button
          onPress={() => void call(desktop.demoOpenLink, { url: pageLink }).catch(notifyFailure)}
        >
          {t('demo.simulatePhone')}
        </Button>
      )}
    </div>
  );
}

function StoreLinks(): ReactNode {
  const call = useCall();
  const open = (page: OutsidePage) => (): void =>
    void call(desktop.openOutside, { page }).catch(notifyFailure);
  return (
    <Row gap={1}>
      <Button isSmall onPress={open('appStore')}>
        App Store
      </Button>
      <Button isSmall onPress={open('playStore')}>
        Google Play
      </Button>
    </Row>
  );
}

interface AppStepsProps extends StepsProps {
  /** On the phone itself there is nothing to scan, and a link opens the app. */
  isOnPhone?: boolean;
  /** By default, the code ends an enrolment that stands by itself. */
  confirm?: (otp: string) => Promise<unknown>;
  onDone?: () => void;
  /** Other ways on. */
  children: ReactNode;
}

export function AppSteps({
  enrolment: { codeId, appLink, appKey },
  isOnPhone,
  confirm,
  onDone,
  children,
}: AppStepsProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { otp: '' },
    submit: ({ otp }) => confirm?.(otp) ?? write(phones.confirmApp, { codeId, otp }).then(onDone),
  });
  const actions = (
    <Row justify="end">
      {children}
      <Submit form={form} isDisabled={!form.values.otp.trim()}>
        {t('enrol.confirmIdentity')}
      </Submit>
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <div className={styles.scan}>
        <ol>
          <li>
            <p>{t('enrol.app.install')}</p>
            <StoreLinks />
          </li>
          <li>
            {isOnPhone ? <a href={appLink}>{t('enrol.app.open')}</a> : t('enrol.app.scan')}{' '}
            <Text muted>{t('enrol.app.orType')}</Text>
            <code>{appKey.replace(/(.{4})(?!$)/g, '$1 ')}</code>
          </li>
        </ol>
        {!isOnPhone && <QrCode payload={appLink} label={t('enrol.qrCode')} />}
      </div>
      <TextField
        {...form.field('otp')}
        label={t('enrol.app.code')}
        inputMode="numeric"
        autoComplete="one-time-code"
      />
    </Form>
  );
}
