import type {
  AuditEvent,
  Operation,
  OutputOf,
  ParsedInputOf,
  Refusal,
} from '#contract/platform/core';
import type { Caller, ReadContext, RequestFacts, WriteContext } from './context.ts';
import type { Commit, Runtime } from './runtime.ts';
import { type PersonLock } from './transaction.ts';

/** The pipeline has checked the credential, the permission and the input before `run` is called. */
export interface Handler {
  operation: Operation;
  run(
    input: unknown,
    call: { runtime: Runtime; request: RequestFacts; caller: Caller | undefined },
  ): Promise<unknown>;
}

type Write = Operation & { audit: AuditEvent };
type Open = Operation & { access: { audience: 'anyone' | 'launcher' } };
type ContextOf<Declared> = Declared extends Write | { isUnloggedWrite: true }
  ? WriteContext
  : ReadContext;

/** The handler of an operation with no output need return nothing. */
type Answer<Declared extends Operation, Nothing = void> =
  OutputOf<Declared> | (OutputOf<Declared> extends Record<string, never> ? Nothing : never);

function known(caller: Caller | undefined): Caller {
  if (!caller) throw new Error('An operation that needs no credential must use handleOpen.');
  return caller;
}

/** More would hold up a change to the whole company, and everyone behind that. */
const mostLocked = 20;

// For `handle`, where a write concerns only the people whom it names. It may then be run twice.
export const locksOwn = (_: unknown, { actor }: Caller): PersonLock => ({
  people: [actor.id ?? ''],
});

export const locksPerson = ({ uniqueUserId }: { uniqueUserId: string }): PersonLock => ({
  people: [uniqueUserId],
});

export const locksSelection = ({ uniqueUserIdList: people }: { uniqueUserIdList: string[] }) =>
  people.length <= mostLocked ? { people } : undefined;

/** Handles an operation for the caller's company. A write runs in its transaction. */
export function handle<Declared extends Operation>(
  operation: Declared,
  run: (
    input: ParsedInputOf<Declared>,
    context: ContextOf<Declared>,
  ) => Promise<Answer<Declared> | Refusal>,
  lockOf?: (input: ParsedInputOf<Declared>, caller: Caller) => PersonLock | undefined,
): Handler {
  return {
    operation,
    run(input, { runtime, caller }) {
      const lock = lockOf?.(input as ParsedInputOf<Declared>, known(caller));
      const runIn = (context: ReadContext) =>
        run(input as ParsedInputOf<Declared>, context as ContextOf<Declared>);
      if (operation.audit) return runtime.write(known(caller), operation.audit, runIn, lock);
      return operation.isUnloggedWrite
        ? runtime.transact(known(caller), undefined, runIn, lock)
        : runIn(runtime.read(known(caller)));
    },
  };
}

/** Handles a write that has slow work to do first. `prepare` does it, and returns the write. */
export function handleInSteps<Declared extends Write>(
  operation: Declared,
  prepare: (
    input: ParsedInputOf<Declared>,
    context: ReadContext,
  ) => Promise<Commit<Answer<Declared>>>,
): Handler {
  return {
    operation,
    run: (input, { runtime, caller }) =>
      runtime.prepareAndWrite(known(caller), operation.audit, (context) =>
        prepare(input as ParsedInputOf<Declared>, context),
      ),
  };
}

/** Handles a write that must commit before its slow work as well as after, or needs the runtime. */
export function handleInParts<Declared extends Operation>(
  operation: Declared,
  run: (
    input: ParsedInputOf<Declared>,
    call: { runtime: Runtime; caller: Caller },
  ) => Promise<Answer<Declared>>,
): Handler {
  return {
    operation,
    run: (input, { runtime, caller }) =>
      run(input as ParsedInputOf<Declared>, { runtime, caller: known(caller) }),
  };
}

export interface OpenCall {
  runtime: Runtime;
  request?: RequestFacts;
}

/** Handles an operation that comes with no credential, and so must find its company for itself. */
export function handleOpen<Declared extends Open>(
  operation: Declared,
  run: (input: ParsedInputOf<Declared>, call: OpenCall) => Promise<Answer<Declared>>,
): Handler {
  return { operation, run: (input, call) => run(input as ParsedInputOf<Declared>, call) };
}
