import type { Permission } from '../../contract/core/index.ts';
import type { Challenge, FactorName } from '../../contract/factors/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';
import type { UserHook, UserIds, UserRow } from '../users/index.ts';

/** Why an answer was not accepted. The audit log has this; the caller may be told less. */
export type Rejection =
  'wrongAnswer' | 'temporaryExpired' | 'factorNotEnrolled' | 'badgeUnknown' | 'badgeNotUsable';

/** The part of a verification that runs in the transaction. It returns null to accept. */
export type Verdict = (context: WriteContext) => Promise<Rejection | null>;

/**
 * One way of proving who you are. `enrol` and `verify` do their slow work first, with no
 * transaction open, and return the step that finishes it inside one.
 */
export interface Factor {
  /** What an operator must hold to set or remove it for someone. */
  permissions: { enrol: Permission; remove: Permission };
  /** For a factor that says whose it is, so that sign-in needs no user name. */
  identify?(context: ReadContext, answer: string): Promise<UserRow | undefined>;
  enrol(
    context: ReadContext,
    user: UserRow,
    answer: string,
  ): Promise<(context: WriteContext) => Promise<void>>;
  /** Everyone who has it. */
  holders: UserIds;
  /** Null when the person does not have this factor. */
  challenge(context: ReadContext, user: UserRow): Promise<Challenge | null>;
  /** Takes as long for an unknown person as for a known one. */
  verify(context: ReadContext, user: UserRow | undefined, answer: string): Promise<Verdict>;
  remove(context: WriteContext, user: UserRow): Promise<void>;
}

export type Factors = Record<FactorName, Factor>;

export function removeAllFactors(factors: Factors): UserHook {
  return async (context, user) => {
    for (const factor of Object.values(factors)) await factor.remove(context, user);
  };
}
