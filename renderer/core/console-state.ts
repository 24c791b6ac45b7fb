import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { createContext, use } from 'react';
import { permissionOf, type Operation, type Permission } from '../../contract/core/index.ts';
import { desktop, type ConsoleState, type ReadersState } from '../../contract/desktop/index.ts';
import type { Operator } from '../../contract/sessions/index.ts';
import { callerFor, type Transport } from './transport.ts';

const consoleStateAtom = atom<ConsoleState>({
  stage: { name: 'starting' },
  isDemo: false,
  isConnected: true,
  serverAddress: null,
  companyName: null,
  profileFolder: '',
  hasKeychain: true,
  stationFingerprint: null,
  theme: 'system',
});

export const readersAtom = atom<ReadersState>({ readers: [], faults: [], serialPorts: [] });

/** Mirrors main's state. Main's messages arrive in order, so the latest always wins. */
export async function followConsoleState(transport: Transport): Promise<void> {
  const store = getDefaultStore();
  transport.on('state', (state) => store.set(consoleStateAtom, state));
  transport.on('readers', (readers) => store.set(readersAtom, readers));
  store.set(consoleStateAtom, await callerFor(transport)(desktop.state, {}));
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
