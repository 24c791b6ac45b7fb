import { randomUUID } from 'node:crypto';
import { refusal } from '#contract/platform/core';
import {
  enrolmentFlowMinutes,
  signInFlowMinutes,
  type FactorName,
} from '#contract/sign-in/factors';
import { isOneOf, type SelectionHook } from '#service/people/users';
import {
  aboutPerson,
  defer,
  firstRow,
  hashToken,
  lookup,
  lookupInAnyCompany,
  minutes,
  type OpenCall,
  type PersonLock,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

/** A sign-in or an enrolment that is under way. It is stored, so any instance can carry it on. */
export interface Flow {
  kind: 'signIn' | 'signInEnrolment' | 'newPassword' | 'newPin' | 'enrolment';
  userId: string;
  /** Those proven so far in a sign-in, and those to be set in an enrolment. */
  factors: FactorName[];
  /** The station or operator that began it. No other may go on with it. */
  startedBy: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    flows: Omit<Flow, 'factors'> & {
      idHash: string;
      state: 'awaitingAnswer' | 'finished';
      factors: string;
      expiresAt: number;
    };
  }
}

const lifetimes = {
  signIn: minutes(signInFlowMinutes),
  signInEnrolment: minutes(enrolmentFlowMinutes),
  newPassword: minutes(10),
  newPin: minutes(10),
  enrolment: minutes(10),
};

export async function startFlow({ db, now }: WriteContext, flow: Flow): Promise<string> {
  const flowId = randomUUID();
  await defer(
    db,
    db.insertInto('flows').values({
      ...flow,
      idHash: hashToken(flowId),
      state: 'awaitingAnswer',
      factors: JSON.stringify(flow.factors),
      expiresAt: now + lifetimes[flow.kind],
    }),
  );
  return flowId;
}

const flowsAnywhere = lookupInAnyCompany((db, idHash) =>
  db.selectFrom('flows').select(['companyId', 'userId']).where('idHash', '=', idHash),
);

const flowWithHash = lookup(
  (db, idHash) => db.selectFrom('flows').selectAll().where('idHash', '=', idHash),
  firstRow,
);

export async function companyOfFlow(
  { runtime, request }: OpenCall,
  flowId: string,
): Promise<string> {
  const [flow] = await flowsAnywhere(runtime, hashToken(flowId), request?.lookups);
  if (!flow) throw refusal('flowExpired');
  request?.lookups?.expect(...aboutPerson(flow.userId));
  return flow.companyId;
}

export async function findOpenFlow(
  context: ReadContext,
  flowId: string,
  expected: { kind: Flow['kind'] | Flow['kind'][]; startedBy: string },
): Promise<Flow> {
  const flow = await flowWithHash(context, hashToken(flowId));
  const isOpen = flow?.state === 'awaitingAnswer' && flow.expiresAt > context.now;
  if (
    !isOpen ||
    flow.startedBy !== expected.startedBy ||
    ![expected.kind].flat().includes(flow.kind)
  )
    throw refusal('flowExpired');
  const { kind, userId, startedBy } = flow;
  return { kind, userId, startedBy, factors: JSON.parse(flow.factors) as FactorName[] };
}

export async function flowStarter(context: ReadContext, flowId: string): Promise<string> {
  return (await flowWithHash(context, hashToken(flowId)))?.startedBy ?? '';
}

/** For a write that takes a sign-in on. */
export async function lockOfFlow(context: ReadContext, flowId: string): Promise<PersonLock> {
  const flow = await flowWithHash(context, hashToken(flowId));
  return { people: flow ? [flow.userId] : [], expected: [flowWithHash.of(hashToken(flowId))] };
}

/** For as long as something that was sent lasts, and then long enough to ask for another. */
export async function keepFlowOpen(
  { db, now }: WriteContext,
  flowId: string,
  seconds: number,
): Promise<void> {
  await db
    .updateTable('flows')
    .set({ expiresAt: now + seconds * 1000 + lifetimes.signIn })
    .where('idHash', '=', hashToken(flowId))
    .where('kind', '=', 'signIn')
    .execute();
}

/** What was proven in them may be what has just been taken away. */
export const dropSignInFlows: SelectionHook = (context, users) =>
  context.db
    .deleteFrom('flows')
    .where(isOneOf(context, users))
    .where('kind', '!=', 'enrolment')
    .execute();

export async function finishFlow({ db }: WriteContext, flowId: string): Promise<void> {
  const finished = await db
    .updateTable('flows')
    .set({ state: 'finished' })
    .where('idHash', '=', hashToken(flowId))
    .where('state', '=', 'awaitingAnswer')
    .returning('state')
    .executeTakeFirst();
  if (!finished) throw refusal('flowExpired');
}
