// Where a sign-in happens, and what the access decision demands there.
import { refusal, type AuditEvent, type ErrorName, type Refusal } from '#contract/platform/core';
import type { FactorName } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import {
  hashToken,
  type AuditEntry,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import type { Decision, SignInRules } from '#service/sign-in/decision';
import type { Occasion, Place } from '#service/sign-in/factors';

export type Detail = NonNullable<AuditEntry['detail']>;

/** Where a sign-in happens, and what comes of it. */
export interface EntryPoint<Done = unknown> extends SignInRules {
  application: Subject | null;
  place: Place;
  /** The station or the application. No other may go on with a sign-in that it began. */
  startedBy: string;
  /** The factors that this entry point can begin with, whatever a policy allows. */
  firstFactors: readonly FactorName[];
  isAtEmbeddedConsole?: boolean;
  /** It has the screens on which someone who lacks a second factor can enrol one. */
  enrols?: true;
  /** For an application, whose wrong answers are counted apart: its name, as it ends a sentence. */
  sourceName?: string;
  /** The address is the application's own, and so says nothing of who is typing. */
  hidesAddress?: true;
  /** Runs in the transaction of each answer after the first, and throws to refuse it. */
  checkCaller?(context: WriteContext): Promise<unknown>;
  /** What its refusals are logged as, where that is not a sign-in. */
  event?: AuditEvent;
  /** For an entry point that is stricter than a policy can be: why this factor cannot follow those. */
  objectionTo?(factor: FactorName, proven: readonly FactorName[]): ErrorName | undefined;
  /** Runs after each right answer, and throws to refuse the device that gave it. */
  checkDevice?(
    context: WriteContext,
    user: UserRow,
    factor: FactorName,
    deviceId: string | undefined,
  ): Promise<void>;
  /** Once the policy is met. `detail` belongs in the record of how it ended. */
  complete(
    context: WriteContext,
    user: UserRow,
    proven: FactorName[],
    detail: Detail,
  ): Promise<Done | Refusal>;
}

/** What every record of a sign-in says of where it happened. */
export function whereabouts({
  application,
  place,
}: Pick<EntryPoint, 'application' | 'place'>): Detail {
  return {
    application: application?.name,
    applicationId: application?.id,
    // The record's own address is the caller's, which for an application is not the person's.
    address: application ? place.address : undefined,
    userAgent: place.userAgent || undefined,
  };
}

export function occasionOf({ application, place }: EntryPoint, flowId = ''): Occasion {
  const asker = { askedBy: application?.name ?? null, applicationId: application?.id };
  return { key: hashToken(flowId), purpose: 'signIn', ...asker, place };
}

export interface Demand {
  decision: Decision;
  objection?: ErrorName;
  /** Null once it is met. */
  next: readonly FactorName[] | null;
  detail: Detail;
}

/** It is asked at every step, so a change binds the sign-ins that are under way. */
export async function demandOn(
  context: ReadContext,
  entryPoint: EntryPoint,
  user: UserRow,
  [first, ...later]: FactorName[],
): Promise<Demand> {
  const { application, place, firstFactors, isAtEmbeddedConsole } = entryPoint;
  const decision = await entryPoint.decide(context, {
    user,
    application,
    place,
    isAtEmbeddedConsole,
  });
  const detail = { ...whereabouts(entryPoint), decidedBy: decision.decidedBy ?? undefined };
  const refused = (objection: ErrorName): Demand => ({ decision, detail, objection, next: [] });

  if (decision.denial) return refused(decision.denial);
  if (!first)
    return { decision, detail, next: decision.first.filter((name) => firstFactors.includes(name)) };
  if (!decision.first.includes(first)) {
    const isElsewhere = decision.needsProvider && first !== 'provider';
    return refused(isElsewhere ? 'idpRequired' : 'firstFactorNotAllowed');
  }

  const second =
    (await decision.after(first))?.filter((name) => !entryPoint.objectionTo?.(name, [first])) ??
    null;
  return { decision, detail, next: later.some((name) => second?.includes(name)) ? null : second };
}

export const refusalAt = ({ application }: EntryPoint, error: ErrorName): Refusal =>
  refusal(
    error,
    application ? { application: application.name, applicationId: application.id } : {},
  );
