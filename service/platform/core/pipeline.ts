import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import {
  apiLevel,
  headers,
  needsCredential,
  oldestConsoleLevel,
  parseInput,
  permissionOf,
  refusal,
  whileSwitched,
  type ErrorName,
  type Operation,
  type Permission,
  type PlanFeature,
} from '#contract/platform/core';
import { refuseIfShutOut } from './company-gate.ts';
import {
  demandFreshFactor,
  isPerson,
  type Actor,
  type Caller,
  type ScheduledTask,
  type ReadContext,
  type RequestFacts,
  type Subject,
} from './context.ts';
import type { Handler } from './handler.ts';
import type { JobKind } from './jobs/job.ts';
import type { Runtime } from './runtime.ts';

/** Knows one kind of bearer token, by its prefix. */
export interface Authenticator {
  prefix: string;
  actorKind: Actor['kind'];
  /** `isActivity` says that someone asked for this call, and no timer did. */
  find(
    runtime: Runtime,
    token: string,
    isActivity: boolean,
    request?: RequestFacts,
  ): Promise<Caller | undefined>;
  /** What an actor of this kind holds now, for a job that outlasts its request. */
  permissionsOf(context: ReadContext, actorId: string): Promise<readonly Permission[]>;
}

/**
 * Sends what has been stored for sending, with no transaction open. It is called after each commit
 * and every few seconds, on every instance, and never twice at once in one.
 */
export type Worker = (runtime: Runtime, stopping: AbortSignal) => Promise<void>;

/** Finds who a call without a credential comes from, where that earns it the higher limit on calls. */
export type CallerRecogniser = (
  runtime: Runtime,
  request: RequestFacts,
  body: unknown,
) => Promise<(Subject & { companyId: string }) | undefined>;

/** Where and how the service listens. */
export interface Listening {
  listen: string;
  log: Logger;
  tls?: { cert: Buffer; key: Buffer } | undefined;
  /** Given by the console that started this service. */
  launchSecret?: string;
}

/** Adds the routes of a standard that has formats of its own, in a scope that it can give its own parsers. */
export type Protocol = (
  scope: FastifyInstance,
  service: {
    runtime: Runtime;
    options: Listening;
    factsOf: (request: FastifyRequest) => RequestFacts;
  },
) => void | Promise<void>;

export interface Application {
  runtime: Runtime;
  handlers: Handler[];
  authenticators: Authenticator[];
  jobKinds: JobKind[];
  scheduledTasks: ScheduledTask[];
  workers: Worker[];
  protocols: Protocol[];
  knownCallers: CallerRecogniser[];
  /** Throws for a company whose plan lacks it. */
  demandFeature(context: ReadContext, feature: PlanFeature): Promise<void>;
}

export async function authenticate(
  { runtime, authenticators }: Application,
  request: RequestFacts,
  isActivity = false,
): Promise<Caller> {
  const [, token = ''] = /^Bearer +(\S+)$/i.exec(request.header('authorization') ?? '') ?? [];
  const authenticator = authenticators.find(({ prefix }) => token.startsWith(prefix));
  if (!authenticator) throw refusal('credentialMissing');
  // An event stream asks again and again with the same request.
  request.lookups?.forget();
  const caller = await authenticator.find(runtime, token, isActivity, request);
  if (!caller) throw refusal('unauthorized');
  await refuseIfShutOut(runtime.read({ ...caller, request }));
  return { ...caller, request };
}

function objectionTo(actor: Actor, operation: Operation): ErrorName | undefined {
  if (operation.access.audience === 'person' && !isPerson(actor)) return 'personNeeded';
  if (actor.kind === 'hostStaff' && whileSwitched(operation) !== 'inCustomer')
    return 'notWhileSwitched';
  const permission = permissionOf(operation);
  return permission && !actor.permissions.includes(permission) ? 'forbidden' : undefined;
}

async function admit(
  application: Application,
  operation: Operation,
  request: RequestFacts,
): Promise<Caller | undefined> {
  if (Number(request.header(headers.apiLevel) ?? apiLevel) < oldestConsoleLevel)
    throw refusal('consoleTooOld');
  if (operation.access.audience === 'launcher' && !request.fromLauncher)
    throw refusal('launcherOnly');
  if (!needsCredential(operation)) return undefined;

  const isActivity = !operation.isPolled && !request.header(headers.background);
  const caller = await authenticate(application, request, isActivity);
  const objection = objectionTo(caller.actor, operation);
  if (objection) {
    const detail = { operation: operation.name };
    await application.runtime.record(caller, {
      event: 'accessRefused',
      failure: objection,
      detail,
    });
    throw refusal(objection);
  }
  if (operation.planFeature)
    await application.demandFeature(application.runtime.read(caller), operation.planFeature);
  if (operation.needsFreshFactor) demandFreshFactor(application.runtime.read(caller));
  return caller;
}

/** Every operation passes through here, so no handler can forget a check. */
export async function perform(
  application: Application,
  handler: Handler,
  request: RequestFacts,
  rawInput: unknown,
): Promise<unknown> {
  const { operation } = handler;
  const caller = await admit(application, operation, request);
  const input = parseInput(operation.input, rawInput);
  const output = await handler.run(input, { runtime: application.runtime, request, caller });

  // Parsing drops any field that the operation does not declare.
  return operation.output.parse(output ?? {});
}
