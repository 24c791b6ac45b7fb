// The step of a sign-in at which someone who lacks a second factor sets one up.
import { Smartphone } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { phones, type EnrolmentState, type PhoneEnrolment } from '#contract/methods/phones';
import { failureOf } from '#contract/platform/core';
import { factorTraits, type FactorName } from '#contract/sign-in/factors';
import { QueryCache, t, useCall, usePolling } from '#renderer/core';
import {
  Challenges,
  PasskeyWait,
  type EnrolmentScreenProps,
} from '#renderer/features/sign-in/flow';
import {
  Alert,
  Button,
  CountFilter,
  Form,
  Gate,
  Prompt,
  Row,
  Spinner,
  Stack,
  useForm,
} from '#renderer/ui';
import { FaceStep } from './FaceStep.tsx';
import { AppSteps, PageSteps } from './ScanSteps.tsx';

type PhoneFactor = 'totp' | 'push' | 'visualPush';
type WayProps<Factor = FactorName> = EnrolmentScreenProps & { factor: Factor; children: ReactNode };

const isOnPhone = (factor: FactorName): factor is PhoneFactor =>
  factorTraits[factor].carrier === 'phone';

/** A token that they were given comes first, and then what needs least explaining. */
const order: FactorName[] = ['hardwareToken', 'yubiKey', 'totp', 'push', 'visualPush', 'passkey'];

/** A phone cannot scan its own screen. */
const isPhoneInHand = (): boolean => matchMedia('(pointer: coarse) and (width < 600px)').matches;

function PageWay({
  enrolment,
  factor,
  asking,
  goOn,
  children,
}: WayProps<PhoneFactor> & { enrolment: PhoneEnrolment }): ReactNode {
  const call = useCall();
  const { codeId } = enrolment;
  const [state, setState] = useState<EnrolmentState>('waiting');

  usePolling(async () => {
    const found = (await call(phones.check, { codeId })).state;
    // They may have chosen an app on the phone, whose code the sign-in then asks for.
    if (found === 'done') await asking.answer(factor, codeId).catch(goOn);
    else setState(found);
  });

  return (
    <Stack>
      {state === 'waiting' || state === 'facePending' ? (
        <>
          <PageSteps enrolment={enrolment} />
          {isPhoneInHand() && (
            <a href={enrolment.pageLink} target="_blank" rel="noreferrer">
              {t('enrol.page.here')}
            </a>
          )}
        </>
      ) : (
        <Prompt icon={Smartphone} title={t(`enrol.progress.${state}`)}>
          {t(`enrol.progressNotes.${state}`)}
        </Prompt>
      )}
      <Row justify="end">{children}</Row>
    </Stack>
  );
}

/** One enrolment serves the app and the page, so going between them keeps the code that was scanned. */
function PhoneWay(props: WayProps<PhoneFactor>): ReactNode {
  const { step, factor, asking, children } = props;
  const call = useCall();
  const [opening, setOpening] = useState({ flowId: step.flowId, factor });
  const [enrolment, setEnrolment] = useState<PhoneEnrolment>();
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    call(phones.startSignInEnrolment, opening).then(setEnrolment, (error: unknown) =>
      setProblem(failureOf(error).message),
    );
  }, [call, opening]);

  // Only one code is open for each person, so another tab or the help desk may have replaced this one.
  const [endedCodeId, setEnded] = useState<string>();
  usePolling(async () => {
    const codeId = enrolment?.codeId;
    if (codeId && (await call(phones.check, { codeId })).state === 'expired') setEnded(codeId);
  });

  if (enrolment && enrolment.codeId === endedCodeId) {
    return (
      <Stack>
        <Alert tone="caution">{t('enrol.atSignIn.ended')}</Alert>
        <Row justify="end">
          {children}
          <Button
            variant="primary"
            onPress={() => {
              setEnrolment(undefined);
              setOpening({ ...opening });
            }}
          >
            {t('enrol.atSignIn.again')}
          </Button>
        </Row>
      </Stack>
    );
  }
  if (!enrolment) {
    return (
      <Stack>
        {problem ? <Alert tone="bad">{problem}</Alert> : <Spinner />}
        <Row justify="end">{children}</Row>
      </Stack>
    );
  }
  if (enrolment.isFacePending) {
    const onVerified = (): void => setEnrolment({ ...enrolment, isFacePending: false });
    return (
      <FaceStep codeId={enrolment.codeId} onVerified={onVerified}>
        {children}
      </FaceStep>
    );
  }
  if (factor !== 'totp') return <PageWay {...props} enrolment={enrolment} />;
  return (
    <AppSteps
      enrolment={enrolment}
      isOnPhone={isPhoneInHand()}
      confirm={(otp) => asking.answer('totp', otp)}
    >
      {children}
    </AppSteps>
  );
}

function PasskeyWay({ asking, children }: WayProps): ReactNode {
  const form = useForm({
    initial: {},
    submit: async () => asking.answer('passkey', await asking.askPasskey()),
  });
  if (form.isPending) return <PasskeyWait />;

  const actions = (
    <Row justify="end">
      {children}
      <Button type="submit" variant="primary">
        {t('passkeys.add')}
      </Button>
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <p>{t('passkeys.body')}</p>
    </Form>
  );
}

function Way({ factor, ...props }: WayProps): ReactNode {
  if (isOnPhone(factor)) return <PhoneWay {...props} factor={factor} />;
  if (factor === 'passkey') return <PasskeyWay {...props} factor={factor} />;
  return (
    <Challenges
      key={factor}
      challenges={[{ factor, input: 'code' }]}
      asking={props.asking}
      action={t('signIn.action')}
    >
      {props.children}
    </Challenges>
  );
}

export default function SignInEnrolment(props: EnrolmentScreenProps): ReactNode {
  const { step, goOn, onCancel } = props;
  const ways = order.filter(
    (name) =>
      step.factors.includes(name) && !(name === 'visualPush' && step.factors.includes('push')),
  );
  const [factor = 'totp', setFactor] = useState(ways[0]);
  const skipping = useForm({ initial: {}, submit: goOn });

  return (
    <Gate
      title={t('enrol.atSignIn.title')}
      summary={t(step.canSkip ? 'enrol.atSignIn.offered' : 'enrol.atSignIn.needed', {
        name: step.displayName,
      })}
      isWide
    >
      {ways.length > 1 && (
        <CountFilter
          label={t('enrol.way')}
          value={factor}
          onChange={setFactor}
          options={ways.map((value) => ({
            value,
            label: t(`factors.names.${factorTraits[value].enrolledAs ?? value}`),
            count: undefined,
          }))}
        />
      )}
      {skipping.message && <Alert tone="bad">{skipping.message}</Alert>}
      <QueryCache>
        <Way {...props} factor={factor}>
          <Button variant="quiet" onPress={step.canSkip ? () => void skipping.submit() : onCancel}>
            {t(step.canSkip ? 'links.later' : 'common.cancel')}
          </Button>
        </Way>
      </QueryCache>
    </Gate>
  );
}
