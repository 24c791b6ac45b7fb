import type {
  AuditEvent,
  Operation,
  OutputOf,
  ParsedInputOf,
  Refusal,
} from '#contract/platform/core';
import type { Caller, ReadContext, RequestFacts, WriteContext } from './context.ts';
import type { Commit, Runtime } from './runtime.ts';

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

/** Handles an operation for the caller's company. A write runs in its transaction. */
export function handle<Declared extends Operation>(
  operation: Declared,
  run: (
    input: ParsedInputOf<Declared>,
    context: ContextOf<Declared>,
  ) => Promise<Answer<Declared> | Refusal>,
): Handler {
  return {
    operation,
    run(input, { runtime, caller }) {
      const runIn = (context: ReadContext) =>
        run(input as ParsedInputOf<Declared>, context as ContextOf<Declared>);
      if (operation.audit) return runtime.write(known(caller), operation.audit, runIn);
      return operation.isUnloggedWrite
        ? runtime.transact(known(caller), undefined, runIn)
        : runIn(runtime.read(known(caller)));
    },
  };
}

/** Handles a write that concerns only the person who is signed in, and so locks only them. */
export function handleOwn<Declared extends Write>(
  operation: Declared,
  run: (
    input: ParsedInputOf<Declared>,
    context: WriteContext,
  ) => Promise<Answer<Declared> | Refusal>,
): Handler {
  return handleInSteps(operation, (input, { actor, locksOnly }) => {
    locksOnly({ people: [actor.id ?? ''] });
    return Promise.resolve((context) => run(input, context));
  });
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
