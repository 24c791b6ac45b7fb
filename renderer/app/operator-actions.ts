import { Lock, LogOut } from 'lucide-react';
import { atom, useSetAtom } from 'jotai';
import { desktop } from '../../contract/desktop/index.ts';
import { hasUnsavedWork, shortcutLabel, t, useCall } from '../core/index.ts';
import { notifyFailure, type MenuAction } from '../ui/index.ts';

/** The sign-out that waits for an answer about unsaved input. */
export const pendingSignOutAtom = atom<{ proceed: () => void } | null>(null);

/** What both the user menu and Ctrl+K offer. */
export function useOperatorActions(): Record<'lock' | 'signOut', MenuAction> {
  const call = useCall();
  const ask = useSetAtom(pendingSignOutAtom);
  const proceed = (): void => {
    ask(null);
    // A session that expires returns to its page. The next person after a sign-out starts afresh.
    history.replaceState(null, '', '/');
    call(desktop.signOut, {}).catch(notifyFailure);
  };
  return {
    lock: {
      label: t('lock.action'),
      icon: Lock,
      shortcut: shortcutLabel('L'),
      run: () => void call(desktop.lock, {}).catch(notifyFailure),
    },
    signOut: {
      label: t('shell.signOut'),
      icon: LogOut,
      run: () => (hasUnsavedWork() ? ask({ proceed }) : proceed()),
    },
  };
}
