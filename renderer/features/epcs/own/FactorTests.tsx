import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { desktop } from '../../../../contract/desktop/index.ts';
import { enrolmentLine, type Turn } from '../../../../contract/epcs/index.ts';
import type { Challenge, FactorName } from '../../../../contract/factors/index.ts';
import { t, useCall, useOperation } from '../../../core/index.ts';
import { Button, Gate, Loaded, Stack, Text } from '../../../ui/index.ts';
import { Challenges } from '../../sessions/index.ts';
import { credentialName } from './standing.tsx';

const inputs: Partial<Record<FactorName, Challenge['input']>> = {
  password: 'text',
  pin: 'digits',
  passkey: 'browser',
  face: 'camera',
  palm: 'camera',
};

/** Asks for each factor that has not yet been seen to work. */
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
  const isOver = query.data !== undefined && query.data.rows.length <= passedOver;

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
        {({ rows }) => {
          const test = rows[passedOver];
          if (!test) return null;
          const { factor } = test;
          return (
            <Stack>
              <Text strong>
                {t('turn.testing', { name: credentialName(test), left: rows.length - passedOver })}
              </Text>
              <Challenges
                key={`${factor} ${test.label} ${rows.length - passedOver}`}
                challenges={[{ factor, input: inputs[factor] ?? 'code' }]}
                action={t('turn.test')}
                asking={{
                  prompt: () =>
                    call(enrolmentLine.promptTest, {
                      turnId,
                      factor: factor === 'palm' ? factor : 'face',
                    }),
                  askPasskey: () => call(desktop.askPasskey, { purpose: 'signIn' }),
                  async answer(_, answer) {
                    await call(enrolmentLine.test, { turnId, factor, answer });
                    await query.refetch();
                  },
                }}
              >
                <Button variant="quiet" onPress={() => setPassedOver(passedOver + 1)}>
                  {t('turn.skip')}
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
