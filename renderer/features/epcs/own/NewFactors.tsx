import { useState, type ReactNode } from 'react';
import { epcs, type NewFactor } from '#contract/epcs';
import { desktop } from '#contract/hosting/desktop';
import type { Challenge, FactorName } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { t, useCall, useOperation, useWrite } from '#renderer/core';
import { Challenges } from '#renderer/features/sign-in/flow';
import { Alert, Button, Dialog, notify, Stack } from '#renderer/ui';
import { credentialName } from './standing.tsx';

const inputs: Partial<Record<FactorName, Challenge['input']>> = {
  password: 'text',
  pin: 'digits',
  passkey: 'browser',
  face: 'camera',
  palm: 'camera',
};

export const challengeFor = (factor: FactorName): Challenge => ({
  factor,
  input: inputs[factor] ?? 'code',
});

export const namesOfFactors = (factors: Pick<NewFactor, 'factor' | 'label'>[]): string =>
  factors.map(credentialName).join(', ');

/** Asks the signed-in person whether factors that someone else set up are in their own hands. */
export function NewFactors(): ReactNode {
  const [call, write] = [useCall(), useWrite()];
  const waiting = useOperation(epcs.ownNewFactors, {}).data;
  // As they were when the dialog opened, so that none is accepted unseen.
  const [shown, setShown] = useState<typeof waiting>();
  if (!waiting?.rows.length) return null;
  const close = (): void => setShown(undefined);
  const action = (
    <Button isSmall onPress={() => setShown(waiting)}>
      {t('newFactors.accept')}
    </Button>
  );
  return (
    <>
      <Alert tone="caution" action={action}>
        {t('newFactors.waiting', { names: namesOfFactors(waiting.rows) })}
      </Alert>
      {shown && (
        <Dialog title={t('newFactors.title')} onClose={close}>
          <Stack>
            <p>{t('newFactors.body', { names: namesOfFactors(shown.rows) })}</p>
            <Challenges
              challenges={shown.by.map(challengeFor)}
              action={t('newFactors.accept')}
              asking={{
                prompt: (factor) => call(sessions.promptMe, { factor }),
                askPasskey: () => call(desktop.askPasskey, { purpose: 'confirm' }),
                async answer(factor, answer) {
                  await write(epcs.vouchOwn, {
                    factor,
                    answer,
                    shown: shown.rows.map(({ deviceId }) => deviceId),
                  });
                  notify('good', t('newFactors.accepted'));
                  close();
                },
              }}
            >
              <Button variant="quiet" onPress={close}>
                {t('common.cancel')}
              </Button>
            </Challenges>
          </Stack>
        </Dialog>
      )}
    </>
  );
}
