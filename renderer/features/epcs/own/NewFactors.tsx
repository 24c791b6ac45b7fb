import { useState, type ReactNode } from 'react';
import { desktop } from '../../../../contract/desktop/index.ts';
import { epcs, type NewFactor } from '../../../../contract/epcs/index.ts';
import type { Challenge, FactorName } from '../../../../contract/factors/index.ts';
import { t, useCall, useOperation, useWrite } from '../../../core/index.ts';
import { Alert, Button, Dialog, notify, Stack } from '../../../ui/index.ts';
import { Challenges } from '../../sessions/index.ts';
import { credentialName } from './standing.tsx';
import { sessions } from '../../../../contract/sessions/index.ts';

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
