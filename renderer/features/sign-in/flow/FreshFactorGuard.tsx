import { useMemo, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { sessions } from '#contract/sign-in/sessions';
import { t, TransportContext, useOperation, useTransport, type Transport } from '#renderer/core';
import { Dialog, Loaded, Stack } from '#renderer/ui';
import { ConfirmIdentity } from './ConfirmIdentity.tsx';

type Settle = (isProven: boolean) => void;

function FreshFactorDialog({ onEnd }: { onEnd: Settle }): ReactNode {
  const query = useOperation(sessions.freshFactors, {}, { isKept: false });
  return (
    <Dialog title={t('freshFactor.title')} onClose={() => onEnd(false)}>
      <Stack>
        <p>{t('freshFactor.body')}</p>
        <Loaded query={query}>
          {({ challenges }) => <ConfirmIdentity challenges={challenges} onEnd={onEnd} />}
        </Loaded>
      </Stack>
    </Dialog>
  );
}

/** When a call needs a fresh second factor, asks for one and makes the call again. No screen need know. */
export function FreshFactorGuard({ children }: { children: ReactNode }): ReactNode {
  const outer = useTransport();
  const [waiting, setWaiting] = useState<Settle[]>([]);
  const transport = useMemo<Transport>(
    () => ({
      on: (event, listener) => outer.on(event, listener),
      async call(name, input) {
        const result = await outer.call(name, input);
        if (result.ok || result.failure.error !== 'freshFactorNeeded') return result;
        const isProven = await new Promise<boolean>((settle) =>
          setWaiting((others) => [...others, settle]),
        );
        return isProven ? outer.call(name, input) : result;
      },
    }),
    [outer],
  );
  const end: Settle = (isProven) => {
    // The dialog must be gone first: in going, it gives up whatever passkey ceremony is running.
    flushSync(() => setWaiting([]));
    for (const settle of waiting) settle(isProven);
  };
  return (
    <>
      <TransportContext value={transport}>{children}</TransportContext>
      {waiting.length > 0 && <FreshFactorDialog onEnd={end} />}
    </>
  );
}
