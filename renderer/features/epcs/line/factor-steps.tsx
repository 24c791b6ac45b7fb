import { useState, type ReactNode } from 'react';
import { enrolmentLine, visitorSteps, type Line, type PlaceInLine } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { longestTicket, type CallerVerification } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { t, useCall, useOperation, useOperator } from '#renderer/core';
import { EnrolInPlace } from '#renderer/features/methods/badges';
import { makeOf, useActivation } from '#renderer/features/methods/hardware-tokens';
import {
  noVerification,
  VerificationFields,
  verificationFrom,
} from '#renderer/features/people/users';
import { Alert, Form, Row, Submit, useForm, type FormState } from '#renderer/ui';

export interface StepProps {
  line: Line;
  place: PlaceInLine;
}

interface StepFormProps {
  form: FormState;
  action: string;
  autoFocus?: boolean;
  children: ReactNode;
}

export function StepForm({ form, action, autoFocus, children }: StepFormProps): ReactNode {
  const actions = (
    <Row justify="end">
      <Submit form={form} autoFocus={autoFocus}>
        {action}
      </Submit>
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      {children}
    </Form>
  );
}

const sameVisitMs = 60 * 60 * 1000;

/** An enroller who has just had the person's photo ID in their hand is not asked how they know them. */
function useCheckJustMade({ place, line }: StepProps): CallerVerification | undefined {
  const proofing = place.prescriber?.proofing;
  const isOwn = useOperator().user.uniqueUserId === proofing?.byId;
  const [openedAt] = useState(Date.now);
  return isOwn && proofing.photoId && openedAt - Date.parse(proofing.at) < sameVisitMs
    ? { method: 'inPerson', ticket: line.name.slice(0, longestTicket) }
    : undefined;
}

export function OutOfReachStep({ place }: StepProps): ReactNode {
  return <Alert tone="info">{t('line.outOfReach', { name: place.user.fullName })}</Alert>;
}

export function BadgeStep({ place }: StepProps): ReactNode {
  return <EnrolInPlace user={place.user} />;
}

export function TokenStep(props: StepProps): ReactNode {
  const { uniqueUserId } = props.place.user;
  const { prescriber, tokenModels } = props.place;
  const { form, fields } = useActivation({
    uniqueUserId,
    verification: useCheckJustMade(props),
    objectionTo(token) {
      const make = makeOf(token);
      if (!prescriber || tokenModels.some((model) => model.toLowerCase() === make.toLowerCase()))
        return undefined;
      return make ? t('line.uncertified', { make }) : t('line.noModel');
    },
  });
  const held = useOperation(hardwareTokens.ofUser, { uniqueUserId }).data?.rows.find(
    ({ isActive }) => isActive,
  );
  return (
    <StepForm form={form} action={t('tokens.activate.activate')}>
      {held && <Alert tone="caution">{t('line.notOnRecord', { serial: held.serial })}</Alert>}
      {fields}
    </StepForm>
  );
}

export function HandOverStep({ place, line }: StepProps): ReactNode {
  const call = useCall();
  const { uniqueUserId } = place.user;
  const theirs = place.steps.filter(
    ({ step, state }) => visitorSteps.includes(step) && (state === 'due' || step === 'test'),
  );
  const setsFactor = theirs.some(({ step }) => step === 'pin' || step === 'biometric');
  const justMade = useCheckJustMade({ place, line });
  const mustAsk =
    useOperation(factors.list, { uniqueUserId }).data?.needsVerification && setsFactor && !justMade;
  const form = useForm({
    initial: noVerification,
    submit: (check) =>
      call(enrolmentLine.startTurn, {
        uniqueUserId,
        lineId: line.lineId,
        verification: mustAsk ? verificationFrom(check) : justMade,
      }),
  });
  const steps = theirs.map(({ step }) => t(`line.steps.${step}`)).join(', ');
  return (
    <StepForm form={form} action={t('line.handOver')} autoFocus>
      <p>{t('line.handOverBody', { steps })}</p>
      {mustAsk && <VerificationFields form={form} user={place.user} />}
    </StepForm>
  );
}
