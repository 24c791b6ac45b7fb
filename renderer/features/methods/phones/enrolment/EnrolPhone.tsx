import { Check, ScanLine, Smartphone, X } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { phones, type EnrolmentState, type PhoneEnrolment } from '#contract/methods/phones';
import { t, useCall, useConsoleState, usePolling, useReload } from '#renderer/core';
import { Alert, Button, CountFilter, Dialog, Prompt, Row, Stack, useForm } from '#renderer/ui';
import { CodeSteps } from './CodeSteps.tsx';
import { FaceStep } from './FaceStep.tsx';
import { AppSteps, PageSteps } from './ScanSteps.tsx';

type Way = 'page' | 'app' | 'code';
type Progress = EnrolmentState | 'numberProven';

const closesAfterMs = 3000;

const news = {
  scanned: { icon: ScanLine, tone: 'info' },
  confirming: { icon: Smartphone, tone: 'info' },
  done: { icon: Check, tone: 'good' },
  numberProven: { icon: Check, tone: 'good' },
  failed: { icon: X, tone: 'bad' },
  expired: { icon: X, tone: 'bad' },
} as const;

interface EnrolPhoneProps {
  enrolment: PhoneEnrolment;
  closeLabel: string;
  onClose: () => void;
}

export function EnrolPhone({ enrolment, closeLabel, onClose }: EnrolPhoneProps): ReactNode {
  const call = useCall();
  const reload = useReload();
  const { codeId, canText, canCall, canMail } = enrolment;
  const canReach = useConsoleState().isDemo || enrolment.canPhoneReach;
  const [way, setWay] = useState<Way>(canReach ? 'page' : 'app');
  const [progress, setProgress] = useState<Progress>(
    enrolment.isFacePending ? 'facePending' : 'waiting',
  );
  const [isMailed, setMailed] = useState(false);
  const mailing = useForm({
    initial: {},
    submit: () => call(phones.mailLink, { codeId }).then(() => setMailed(true)),
  });

  const isGoing = ['facePending', 'waiting', 'scanned', 'confirming'].includes(progress);
  usePolling(async () => {
    const { state } = await call(phones.check, { codeId });
    // An answer that was on its way must not undo a step that has been finished since.
    const isPast = (known: Progress): boolean =>
      known === 'done' || known === 'numberProven' || state === 'facePending';
    setProgress((known) => (isPast(known) ? known : state));
  }, isGoing);

  const isDone = progress === 'done' || progress === 'numberProven';
  const finish = useEffectEvent(onClose);
  useEffect(() => {
    if (!isDone) return undefined;
    reload();
    const timer = setTimeout(() => finish(), closesAfterMs);
    return () => clearTimeout(timer);
  }, [isDone, reload]);

  const abandon = useEffectEvent(() => {
    // A link that has been sent must go on working. A QR code that was only shown must not.
    const isLinkOut = isMailed || way === 'code';
    if ((progress === 'waiting' || progress === 'facePending') && !isLinkOut)
      call(phones.cancel, { codeId }).catch(() => undefined);
  });
  useEffect(() => () => abandon(), []);

  const closeButton = <Button onPress={onClose}>{isDone ? t('common.done') : closeLabel}</Button>;

  if (progress === 'facePending') {
    return (
      <FaceStep codeId={codeId} onVerified={() => setProgress('waiting')}>
        {closeButton}
      </FaceStep>
    );
  }
  if (progress !== 'waiting' && !(progress === 'scanned' && way === 'code')) {
    return (
      <Stack>
        <Prompt {...news[progress]} title={t(`enrol.progress.${progress}`)}>
          {t(`enrol.progressNotes.${progress}`)}
        </Prompt>
        <Row justify="end">{closeButton}</Row>
      </Stack>
    );
  }
  const ways: Way[] = canText || canCall ? ['page', 'app', 'code'] : ['page', 'app'];
  return (
    <Stack>
      <CountFilter
        label={t('enrol.way')}
        value={way}
        onChange={setWay}
        options={ways.map((value) => ({
          value,
          label: t(`enrol.ways.${value}`),
          count: undefined,
        }))}
      />
      {way === 'page' && (
        <>
          {canReach ? (
            <PageSteps enrolment={enrolment} />
          ) : (
            <Alert tone="caution">{t('enrol.unreachable')}</Alert>
          )}
          {mailing.message && <Alert tone="bad">{mailing.message}</Alert>}
          {isMailed && <Alert tone="good">{t('enrol.mailed')}</Alert>}
          <Row justify="end">
            {canMail && !isMailed && (
              <Button variant="quiet" onPress={() => void mailing.submit()}>
                {t('enrol.mailLink')}
              </Button>
            )}
            {closeButton}
          </Row>
        </>
      )}
      {way === 'app' && (
        <AppSteps enrolment={enrolment} onDone={() => setProgress('done')}>
          {closeButton}
        </AppSteps>
      )}
      {way === 'code' && (
        <CodeSteps enrolment={enrolment} onDone={() => setProgress('numberProven')}>
          {closeButton}
        </CodeSteps>
      )}
    </Stack>
  );
}

export function EnrolPhoneDialog(props: Omit<EnrolPhoneProps, 'closeLabel'>): ReactNode {
  return (
    <Dialog
      title={t('enrol.title', { name: props.enrolment.fullName })}
      onClose={props.onClose}
      isWide
    >
      <EnrolPhone {...props} closeLabel={t('common.close')} />
    </Dialog>
  );
}
