import { ChevronDown } from 'lucide-react';
import { useState, type ComponentType, type ReactNode } from 'react';
import type { Challenge } from '#contract/sign-in/factors';
import { deferred, t, useConsoleState } from '#renderer/core';
import { Alert, Button, Menu, Stack } from '#renderer/ui';
import { AnswerForm } from '../AnswerForm.tsx';
import type { ChallengeProps } from './asking.ts';
import { PasskeyForm } from './PasskeyForm.tsx';
import { PushForm } from './PushForm.tsx';
import { SentCodeForm } from './SentCodeForm.tsx';

function TypedForm({ asking, ...props }: ChallengeProps): ReactNode {
  return (
    <AnswerForm {...props} onAnswer={(answer) => asking.answer(props.challenge.factor, answer)} />
  );
}

const forms: Partial<Record<Challenge['input'], ComponentType<ChallengeProps>>> = {
  sentCode: SentCodeForm,
  approval: PushForm,
  browser: PasskeyForm,
  provider: deferred<ChallengeProps>(async () => ({
    default: (await import('./ProviderForm.tsx')).ProviderForm,
  })),
  camera: deferred(() => import('./CameraForm.tsx')),
  station: PushForm,
};

type ChallengesProps = Omit<ChallengeProps, 'challenge'> & { challenges: Challenge[] };

/** Asks for the first of a person's factors, and offers the rest. */
export function Challenges({ challenges: all, children, ...props }: ChallengesProps): ReactNode {
  const { isHosted } = useConsoleState();
  const challenges = all.filter(({ input }) => !isHosted || input !== 'camera');
  const [challenge, setChallenge] = useState(challenges[0]);
  if (!challenge) {
    return (
      <Stack>
        {all.length > 0 && <Alert tone="caution">{t('capture.onlyAtStation')}</Alert>}
        {children}
      </Stack>
    );
  }
  const Asker = forms[challenge.input] ?? TypedForm;
  const others = challenges
    .filter(({ factor }) => factor !== challenge.factor)
    .map((other) => ({
      label: t(`factors.names.${other.factor}`),
      run: () => setChallenge(other),
    }));
  const trigger = (
    <Button>
      {t('challenge.otherWay')}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Asker key={challenge.factor} challenge={challenge} {...props}>
      {others.length > 0 && <Menu trigger={trigger} groups={[{ actions: others }]} />}
      {children}
    </Asker>
  );
}
