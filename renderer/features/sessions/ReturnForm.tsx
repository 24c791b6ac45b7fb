import { useState, type ReactNode } from 'react';
import { desktop } from '../../../contract/desktop/index.ts';
import { factors } from '../../../contract/factors/index.ts';
import { sessions, type Operator } from '../../../contract/sessions/index.ts';
import { t, useCall, useOperation } from '../../core/index.ts';
import { Button } from '../../ui/index.ts';
import { AnswerForm } from './AnswerForm.tsx';

/** How an operator gets the console back, from a visitor or from the lock. */
export function ReturnForm({
  operator,
  action,
}: {
  operator: Operator;
  action: string;
}): ReactNode {
  const call = useCall();
  const hasPin = useOperation(factors.mine, {}).data?.rows.some(
    ({ factor, enrolled }) => factor === 'pin' && enrolled,
  );
  const [factor, setFactor] = useState<'password' | 'pin'>('password');
  const other = factor === 'pin' ? 'password' : 'pin';
  const signOut = (): void => {
    history.replaceState(null, '', '/');
    void call(desktop.signOut, {});
  };
  return (
    <AnswerForm
      key={factor}
      challenge={{ factor, input: factor === 'pin' ? 'digits' : 'text' }}
      owner={operator.displayName}
      action={action}
      onAnswer={(answer) => call(sessions.confirmIdentity, { factor, answer })}
    >
      {hasPin && <Button onPress={() => setFactor(other)}>{t(`handBack.use.${other}`)}</Button>}
      <Button variant="quiet" onPress={signOut}>
        {t('shell.signOut')}
      </Button>
    </AnswerForm>
  );
}
