import { ArrowLeftRight, Lock, LogOut } from 'lucide-react';
import { atom, useSetAtom } from 'jotai';
import { desktop } from '#contract/hosting/desktop';
import { hasUnsavedWork, shortcutLabel, t, useCall, useOperator } from '#renderer/core';
import { notifyFailure, type MenuAction } from '#renderer/ui';

/** The sign-out, or the switch back, that waits for an answer about unsaved input. */
export const pendingSignOutAtom = atom<{ proceed: () => void } | null>(null);

/** What both the user menu and Ctrl+K offer. */
export function useOperatorActions(): Record<'lock' | 'signOut', MenuAction> & {
  switchBack: MenuAction | undefined;
} {
  const call = useCall();
  const ask = useSetAtom(pendingSignOutAtom);
  const proceed = (): void => {
    ask(null);
    // A session that expires returns to its page. The next person after a sign-out starts afresh.
    history.replaceState(null, '', '/');
    call(desktop.signOut, {}).catch(notifyFailure);
  };
  const { switchedFrom } = useOperator();
  const goHome = (): void => {
    ask(null);
    call(desktop.switchBack, {}).catch(notifyFailure);
  };
  return {
    switchBack: switchedFrom && {
      label: t('switching.back', { name: switchedFrom.companyName }),
      icon: ArrowLeftRight,
      run: () => (hasUnsavedWork() ? ask({ proceed: goHome }) : goHome()),
    },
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
