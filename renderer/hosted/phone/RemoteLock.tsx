import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { t } from '#renderer/core';
import { Alert, Button, useForm } from '#renderer/ui';
import { lockComputers, type Account } from './accounts.ts';

/** For someone who has walked away from a console. */
export function RemoteLock({ accounts }: { accounts: Account[] }): ReactNode {
  const [said, setSaid] = useState<string>();
  const form = useForm({
    initial: {},
    async submit() {
      setSaid(undefined);
      const outcomes = await Promise.all(accounts.map(lockComputers));
      const sentences = (['locking', 'signedOut'] as const).flatMap((how) => {
        const names = outcomes.flatMap((outcome) => outcome[how]).join(', ');
        return names ? [t(`remoteLock.outcomes.${how}`, { names })] : [];
      });
      setSaid(sentences.join(' ') || t('remoteLock.nowhere'));
    },
  });
  return (
    <>
      {form.message && <Alert tone="bad">{form.message}</Alert>}
      {said && <Alert tone="good">{said}</Alert>}
      <Button icon={Lock} isPending={form.isPending} onPress={() => void form.submit()}>
        {t('remoteLock.action')}
      </Button>
    </>
  );
}
