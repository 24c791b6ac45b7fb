import { CircleCheck } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ComponentType, type ReactNode } from 'react';
import {
  enrolmentLine,
  optionalStep,
  type Line,
  type LineStep,
  type PlaceInLine,
} from '#contract/epcs';
import { t, textOr, useOperation, usePolling, useWrite } from '#renderer/core';
import {
  Alert,
  Avatar,
  Button,
  Card,
  EmptyState,
  Loaded,
  notify,
  notifyFailure,
  Page,
  Row,
  Steps,
} from '#renderer/ui';
import { AttestStep, lacksModel } from './AttestStep.tsx';
import {
  BadgeStep,
  HandOverStep,
  OutOfReachStep,
  TokenStep,
  type StepProps,
} from './factor-steps.tsx';
import { IdentityStep } from './IdentityStep.tsx';

interface PersonAtDeskProps {
  line: Line;
  uniqueUserId: string;
  /** Someone who had finished before they were looked up stays on the screen. */
  wasWorkedOn: boolean;
  onWork: () => void;
  onDone: () => void;
  onLater: () => void;
}

const screens: Partial<Record<LineStep, ComponentType<StepProps>>> = {
  identity: IdentityStep,
  badge: BadgeStep,
  token: TokenStep,
  attestation: AttestStep,
};

/** Well within the minute for which other desks are told that this one has the person. */
const claimEveryMs = 20_000;

function Person({ place, line, ...turn }: PersonAtDeskProps & { place: PlaceInLine }): ReactNode {
  const { user, steps, otherDesk, prescriber } = place;
  const { uniqueUserId, fullName: name } = user;
  const write = useWrite();
  const [reopened, setReopened] = useState<{ step: LineStep; version: number | undefined }>();
  const due =
    reopened && reopened.version === prescriber?.version
      ? reopened.step
      : steps.find(({ state }) => state === 'due')?.step;
  const reopen = (step: LineStep): void => setReopened({ step, version: prescriber?.version });
  const skipped = steps.filter(({ state }) => state === 'skipped');

  const follow = useEffectEvent(() => {
    if (due) return turn.onWork();
    if (!turn.wasWorkedOn) return;
    const ending = skipped.length > 0 ? 'line.finishedInPart' : 'line.finished';
    if (prescriber?.credentials.some(({ awaitsApproval }) => awaitsApproval))
      notify('caution', t('line.awaitsApproval', { name }));
    else notify('good', t(prescriber ? 'line.enrolled' : ending, { name }));
    turn.onDone();
  });
  const isFinished = !due;
  useEffect(() => follow(), [isFinished]);

  const setSkipped = (wanted: LineStep, isSkipped: boolean): void => {
    const step = optionalStep.safeParse(wanted).data;
    if (step) write(enrolmentLine.skip, { uniqueUserId, step, isSkipped }).catch(notifyFailure);
    else reopen(wanted);
  };
  const isOptional = optionalStep.safeParse(due).success;
  const Step =
    due && (isOptional && !user.canManage ? OutOfReachStep : (screens[due] ?? HandOverStep));
  const skip = due && isOptional && (
    <Button isSmall variant="quiet" onPress={() => setSkipped(due, true)}>
      {t('line.skip', { step: t(`line.steps.${due}`) })}
    </Button>
  );

  return (
    <Page
      title={name}
      lead={<Avatar name={name} isLarge />}
      summary={[user.userName, user.department, user.employeeNumber].filter(Boolean).join(' · ')}
      actions={
        <Button onPress={due ? turn.onLater : turn.onDone}>
          {t(due ? 'line.later' : 'line.next')}
        </Button>
      }
      isNarrow
    >
      {otherDesk && <Alert tone="caution">{t('line.otherDesk', { name, ...otherDesk })}</Alert>}
      {steps.length > 1 && (
        <Steps
          steps={steps.map(({ step, state }) => ({
            label: t(`line.steps.${step}`),
            state: step === due ? 'current' : state,
            note: state === 'skipped' && t('line.skipped'),
          }))}
        />
      )}
      {due && Step ? (
        <Card title={textOr(`line.titles.${due}`, t('line.titles.turn', { name }))} actions={skip}>
          <Step place={place} line={line} />
        </Card>
      ) : (
        <Card>
          <EmptyState icon={CircleCheck} title={t('line.nothingDue', { name })}>
            {prescriber?.credentials.some(lacksModel) && (
              <Button onPress={() => reopen('attestation')}>{t('line.attest.nameModel')}</Button>
            )}
          </EmptyState>
        </Card>
      )}
      {skipped.length > 0 && (
        <Row>
          {skipped.map(({ step }) => (
            <Button key={step} isSmall onPress={() => setSkipped(step, false)}>
              {t('line.takeUp', { step: t(`line.steps.${step}`) })}
            </Button>
          ))}
        </Row>
      )}
    </Page>
  );
}

export function PersonAtDesk(props: PersonAtDeskProps): ReactNode {
  const { line, uniqueUserId } = props;
  const query = useOperation(
    enrolmentLine.open,
    { lineId: line.lineId, uniqueUserId },
    { isKept: false },
  );
  usePolling(() => query.refetch({ cancelRefetch: false }), true, claimEveryMs);
  return <Loaded query={query}>{(place) => <Person {...props} place={place} />}</Loaded>;
}
