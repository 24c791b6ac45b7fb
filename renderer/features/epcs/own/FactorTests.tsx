import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { enrolmentLine, type Turn } from '#contract/epcs';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall, useOperation } from '#renderer/core';
import { Challenges } from '#renderer/features/sign-in/flow';
import { Alert, Button, Gate, Loaded, Stack, Text } from '#renderer/ui';
import { challengeFor, namesOfFactors } from './NewFactors.tsx';
import { credentialName } from './standing.tsx';

/** Asks for each factor that has not yet been seen to work, and then for the person's word on any new ones. */
export function FactorTests({
  turn: { turnId, fullName },
  onEnd,
}: {
  turn: Turn;
  onEnd: () => void;
}): ReactNode {
  const call = useCall();
  const query = useOperation(enrolmentLine.tests, { turnId }, { isKept: false });
  // The untested keep their order, so those that were passed over stay at the front.
  const [passedOver, setPassedOver] = useState(0);
  const [isDeclined, setDeclined] = useState(false);
  const isOver =
    query.data !== undefined &&
    query.data.rows.length <= passedOver &&
    (isDeclined || !query.data.vouching);

  const end = useEffectEvent(() => {
    const noted = passedOver > 0 ? call(enrolmentLine.endTests, { turnId }) : null;
    void Promise.allSettled([noted]).then(onEnd);
  });
  useEffect(() => {
    if (isOver) end();
  }, [isOver]);

  return (
    <Gate title={t('turn.tests')} summary={t('turn.testsSummary', { name: fullName })} isWide>
      <Loaded query={query}>
        {({ rows, vouching }) => {
          const test = rows[passedOver];
          const asked = test ? [test.factor] : (vouching?.by ?? []);
          if (isOver) return null;
          const newIds = vouching?.newFactors.map(({ deviceId }) => deviceId) ?? [];
          // Testing a new factor accepts nothing, whichever device answers.
          const shown = test && newIds.includes(test.deviceId) ? [] : newIds;
          return (
            <Stack>
              {vouching && shown.length > 0 && (
                <Alert tone="info">
                  {t('newFactors.body', { names: namesOfFactors(vouching.newFactors) })}
                </Alert>
              )}
              {test && (
                <Text strong>
                  {t('turn.testing', {
                    name: credentialName(test),
                    left: rows.length - passedOver,
                  })}
                </Text>
              )}
              <Challenges
                key={`${asked.join()} ${test?.label} ${rows.length - passedOver}`}
                challenges={asked.map(challengeFor)}
                action={t(test ? 'turn.test' : 'newFactors.accept')}
                asking={{
                  prompt: (factor) =>
                    call(enrolmentLine.promptTest, {
                      turnId,
                      factor: factor === 'palm' ? factor : 'face',
                    }),
                  askPasskey: () => call(desktop.askPasskey, { purpose: 'signIn' }),
                  async answer(factor, answer) {
                    await call(enrolmentLine.test, { turnId, factor, answer, shown }).finally(
                      query.refetch,
                    );
                  },
                }}
              >
                <Button
                  variant="quiet"
                  onPress={() => (test ? setPassedOver(passedOver + 1) : setDeclined(true))}
                >
                  {t(test ? 'turn.skip' : 'newFactors.later')}
                </Button>
              </Challenges>
            </Stack>
          );
        }}
      </Loaded>
      {query.isError && <Button onPress={onEnd}>{t('common.cancel')}</Button>}
    </Gate>
  );
}
