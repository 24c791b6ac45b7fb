import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { factors, factorsWhere, type FactorName } from '#contract/sign-in/factors';
import { sessions, type Operator } from '#contract/sign-in/sessions';
import { t, textOr, useCall, useOperation } from '#renderer/core';
import { Button } from '#renderer/ui';
import { AnswerForm } from './AnswerForm.tsx';
import { ProviderForm } from './challenges/ProviderForm.tsx';

const usualWays: FactorName[] = ['password', 'pin', 'provider'];
/** For someone with no password here, whose provider may be unable to ask for theirs again. */
const codes = factorsWhere(({ guessedAs, isOwnersAlone }) => guessedAs === 'code' && isOwnersAlone);

function waysAmong(held: FactorName[]): FactorName[] {
  const ways = held.includes('password') ? usualWays : [...usualWays, ...codes];
  return ways.filter((way) => held.includes(way));
}

/** How an operator gets the console back, from a visitor or from the lock. */
export function ReturnForm({
  operator,
  action,
  prefersPin = false,
}: {
  operator: Operator;
  action: string;
  prefersPin?: boolean;
}): ReactNode {
  const call = useCall();
  const rows = useOperation(factors.mine, {}).data?.rows ?? [];
  const ways = waysAmong(rows.filter(({ enrolled }) => enrolled).map(({ factor }) => factor));
  const [chosen, setChosen] = useState<FactorName>();
  const factor = chosen ?? (prefersPin && ways.includes('pin') ? 'pin' : (ways[0] ?? 'password'));
  const confirm = (way: FactorName, answer: string): Promise<unknown> =>
    call(sessions.confirmIdentity, { factor: way, answer });
  const signOut = (): void => {
    history.replaceState(null, '', '/');
    void call(desktop.signOut, {});
  };
  const otherWays = (
    <>
      {ways
        .filter((way) => way !== factor)
        .map((way) => (
          <Button key={way} onPress={() => setChosen(way)}>
            {textOr(`handBack.use.${way}`, t(`factors.names.${way}`))}
          </Button>
        ))}
      <Button variant="quiet" onPress={signOut}>
        {t('shell.signOut')}
      </Button>
    </>
  );
  if (factor === 'provider')
    return <ProviderForm asking={{ answer: confirm }}>{otherWays}</ProviderForm>;
  const input = factor === 'password' ? 'text' : factor === 'pin' ? 'digits' : 'code';
  return (
    <AnswerForm
      key={factor}
      challenge={{ factor, input }}
      owner={operator.displayName}
      action={action}
      onAnswer={(answer) => confirm(factor, answer)}
    >
      {otherWays}
    </AnswerForm>
  );
}
