import { useEffect } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { useTransport } from './transport.ts';

/** Brings the console above applications' windows when something in it must be seen. */
export function useRaisedConsole(isWanted: boolean, { takesFocus }: { takesFocus: boolean }): void {
  const transport = useTransport();
  useEffect(() => {
    // A browser has no window to raise, and refuses.
    if (isWanted) transport.call(desktop.raise.name, { takesFocus }).catch(() => undefined);
  }, [transport, isWanted, takesFocus]);
}
