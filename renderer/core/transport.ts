import { createContext, use, useMemo } from 'react';
import { unwrap, type InputOf, type OutputOf, type z } from '#contract/platform/core';
import type { Bridge } from '#preload/bridge.ts';

/** How screens reach the service. In the console it is the bridge. */
export type Transport = Bridge;

/** An operation of the service, or of the desktop. */
export interface Callable {
  name: string;
  input: z.ZodType;
  output: z.ZodType;
}

/** Rejects with a `Refusal`. */
export type Call = <Declared extends Callable>(
  operation: Declared,
  input: InputOf<Declared>,
) => Promise<OutputOf<Declared>>;

export const TransportContext = createContext<Transport | null>(null);

export function useTransport(): Transport {
  const transport = use(TransportContext);
  if (!transport) throw new Error('Screens need a TransportContext above them.');
  return transport;
}

export function callerFor(transport: Transport): Call {
  return async <Declared extends Callable>(operation: Declared, input: InputOf<Declared>) =>
    unwrap(await transport.call(operation.name, input)) as OutputOf<Declared>;
}

export function useCall(): Call {
  const transport = useTransport();
  return useMemo(() => callerFor(transport), [transport]);
}
