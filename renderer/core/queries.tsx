import {
  keepPreviousData,
  QueryClient,
  QueryClientProvider,
  skipToken,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import { topicsOf, type AuditEvent, type InputOf, type OutputOf } from '#contract/platform/core';
import { useCall, useTransport, type Call, type Callable } from './transport.ts';

/** The feature comes first, so that news about a topic finds every query of that feature. */
export function keyOf<Declared extends Callable>(
  operation: Declared,
  input: InputOf<Declared>,
): unknown[] {
  return [...operation.name.split('.'), input];
}

function reload(client: QueryClient, topics: readonly string[] | null): Promise<void> {
  return client.invalidateQueries({
    predicate: ({ queryKey }) => !topics || topics.includes(String(queryKey[0])),
  });
}

/** A cache that lasts as long as this component, so nothing in it outlives its operator. */
export function QueryCache({ children }: { children: ReactNode }): ReactNode {
  const transport = useTransport();
  const [client] = useState(
    // The embedded service answers with no network, so being offline must not pause anything.
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
        },
      }),
  );
  useEffect(
    () => transport.on('changed', (topics) => void reload(client, topics)),
    [transport, client],
  );
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}

/** Reads an operation, and keeps it fresh. A null input waits. */
export function useOperation<Declared extends Callable>(
  operation: Declared,
  input: InputOf<Declared> | null,
  { keepPrevious = false, isKept = true, everyMs = 0 } = {},
): UseQueryResult<OutputOf<Declared>> {
  const call = useCall();
  return useQuery<OutputOf<Declared>>({
    queryKey: input === null ? [operation.name] : keyOf(operation, input),
    queryFn: input === null ? skipToken : () => call(operation, input),
    ...(!isKept && { gcTime: 0 }),
    refetchInterval: everyMs || false,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** For a list, whose rows stay in view until those of the next search or page arrive. */
export const useRows: typeof useOperation = (operation, input, options) =>
  useOperation(operation, input, { ...options, keepPrevious: true });

/** Like `useCall`, and also reloads what the write touched, without waiting for the event stream. */
export function useWrite(): Call {
  const call = useCall();
  const client = useQueryClient();
  return useMemo<Call>(
    () => async (operation, input) => {
      const output = await call(operation, input);
      if ('audit' in operation) void reload(client, topicsOf(operation.audit as AuditEvent));
      if ('isUnloggedWrite' in operation) void reload(client, operation.name.split('.', 1));
      return output;
    },
    [call, client],
  );
}

/** For a change that was made on another device, of which a hosted page hears nothing. */
export function useReload(): () => void {
  const client = useQueryClient();
  return useCallback(() => void reload(client, null), [client]);
}

const longestTimerMs = 2 ** 31 - 1;

/** For what changes by the clock alone, such as a lock that runs out, and so makes no news. */
export function useReloadAt(time: string | null | undefined): void {
  const client = useQueryClient();
  useEffect(() => {
    const wait = time ? Date.parse(time) + 1000 - Date.now() : 0;
    if (wait <= 0 || wait > longestTimerMs) return undefined;
    const timer = setTimeout(() => void reload(client, null), wait);
    return () => clearTimeout(timer);
  }, [client, time]);
}
