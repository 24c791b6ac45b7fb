import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { createContext, use } from 'react';
import {
  desktop,
  initialConsoleState,
  type ConsoleState,
  type ReadersState,
} from '#contract/hosting/desktop';
import { noBranding, type Branding } from '#contract/platform/branding';
import { paths, permissionOf, type Operation, type Permission } from '#contract/platform/core';
import type { Operator } from '#contract/sign-in/sessions';
import { setLanguage } from './text.ts';
import { callerFor, type Transport } from './transport.ts';

const consoleStateAtom = atom(initialConsoleState);

const brandingAtom = atom(noBranding);

export const readersAtom = atom<ReadersState>({ readers: [], faults: [], serialPorts: [] });

const customerAt = ({ stage }: ConsoleState): string | undefined =>
  'operator' in stage && stage.operator.switchedFrom ? stage.operator.company.hostName : undefined;

/** An address in one company means nothing in another. */
function leaveCompanysPage(before: ConsoleState, after: ConsoleState): void {
  if (!('operator' in before.stage) || customerAt(before) === customerAt(after)) return;
  const { stage } = after;
  const maySwitch = 'operator' in stage && stage.operator.permissions.includes('accounts.switch');
  history.replaceState(null, '', maySwitch ? paths.accounts : '/');
}

/** Mirrors main's state. Main's messages arrive in order, so the latest always wins. */
export async function followConsoleState(transport: Transport): Promise<void> {
  const store = getDefaultStore();
  const call = callerFor(transport);
  const show = (state: ConsoleState): void => {
    if (state.brandingVersion !== store.get(consoleStateAtom).brandingVersion)
      void call(desktop.branding, {}).then((branding) => store.set(brandingAtom, branding));
    setLanguage(state.language);
    leaveCompanysPage(store.get(consoleStateAtom), state);
    store.set(consoleStateAtom, state);
  };
  transport.on('state', show);
  transport.on('readers', (readers) => store.set(readersAtom, readers));
  show(await call(desktop.state, {}));
}

/** An administrator's console always has Lanyard's own look, so that it cannot be taken for a user's. */
export function useBranding(): Branding {
  const { stage } = useConsoleState();
  const branding = useAtomValue(brandingAtom);
  return stage.name === 'signedIn' && stage.operator.permissions.length > 0 ? noBranding : branding;
}

export function useConsoleState(): ConsoleState {
  return useAtomValue(consoleStateAtom);
}

export function useReaders(): ReadersState {
  return useAtomValue(readersAtom);
}

export const OperatorContext = createContext<Operator | null>(null);

export function useOperator(): Operator {
  const operator = use(OperatorContext);
  if (!operator) throw new Error('This screen needs someone to be signed in.');
  return operator;
}

/** Decides only what is shown. The service enforces the same permission regardless. */
export function useMay(): (what: Operation | Permission | undefined) => boolean {
  const { permissions } = useOperator();
  return (what) => {
    const needed = typeof what === 'object' ? permissionOf(what) : what;
    return !needed || permissions.includes(needed);
  };
}
