import type { Permission } from '#contract/platform/core';
import {
  factorName,
  type Challenge,
  type DeskFactorName,
  type FactorName,
  type Prompt,
} from '#contract/sign-in/factors';
import type { UserHook, Marked, UserIds, UserRow } from '#service/people/users';
import type { ReadContext, RequestFacts, WriteContext } from '#service/platform/core';

/**
 * Why an answer was not accepted. The audit log has this; the caller may be told less. Only
 * `wrongAnswer` counts towards a lock.
 */
export type Rejection =
  | 'wrongAnswer'
  | 'codeUsed'
  | 'temporaryExpired'
  | 'factorNotEnrolled'
  | 'badgeUnknown'
  | 'badgeNotUsable'
  | 'stillWaiting'
  | 'promptDenied'
  | 'promptExpired'
  | 'directoryDown'
  | 'lockedInDirectory'
  | 'nearDirectoryLock'
  | 'disabledInDirectory'
  | 'expiredInDirectory';

/**
 * The part of a verification that runs in the transaction. It returns null to accept. A person's
 * writes run one at a time, so what it reads and then uses up cannot be used by another request as well.
 */
export type Verdict = (
  context: WriteContext,
  /** Told which of the person's devices gave a right answer, by a factor that has any. */
  answeredBy?: (deviceId: string) => void,
) => Promise<Rejection | null>;

/** One of the things that a person holds, or that a template was captured with. */
export interface Device {
  /** It is another one after a device has been taken away and enrolled again. */
  id: string;
  label: string;
  /** Where it is known. */
  model: string | null;
}

/** Where the person is. An application says so for its users. */
export interface Place {
  address: string;
  userAgent: string;
}

export function placeOf(request: RequestFacts | undefined): Place {
  return {
    address: request?.sourceIp ?? '',
    userAgent: request?.header('user-agent')?.slice(0, 300) ?? '',
  };
}

/** What a factor is being asked for. A code or a push that was sent for one fits no other. */
export interface Occasion {
  key: string;
  purpose: 'signIn' | 'freshFactor' | 'callerCheck' | 'deskCheck' | 'enrolment';
  /** The application's name, or the help-desk worker's. */
  askedBy: string | null;
  applicationId?: string | undefined;
  place: Place;
  /** Wrong answers have paused this factor here, so the answer will not be judged. */
  isPaused?: boolean;
  /** The sign-in begins with it. */
  isFirst?: boolean;
  /** Nothing says that this place is theirs. `hasFailed` is for a wrong answer that nobody has put right. */
  stranger?: { hasFailed: boolean } | undefined;
  /** For a provider's word: a factor that the person holds must follow it. */
  hasSecondToCome?: boolean;
}

/**
 * One way of proving who you are. `verify` does its slow work first, with no transaction open, and
 * returns the step that finishes it inside one.
 *
 * Adding or removing one must leave a `factorSet` or `factorRemoved` record with the person as its
 * subject and `factor` in its detail: that is how the person comes to be told.
 */
export interface Factor {
  /** What an operator must hold to set or remove it for someone. */
  permissions: { enrol: Permission; remove: Permission };
  /** For a factor that needs a provider. */
  isAvailable?(context: ReadContext): Promise<boolean>;
  /** For a factor that says whose it is, so that sign-in needs no user name. */
  identify?(context: ReadContext, answer: string): Promise<UserRow | undefined>;
  /** Everyone who has it. */
  holders: UserIds;
  /** The same people, in a form that is quick to count. Without it, counting reads all of `holders`. */
  marked?: Marked;
  /** Null when the person does not have this factor. */
  challenge(context: ReadContext, user: UserRow): Promise<Challenge | null>;
  /** For a factor that can be told to be one device, and so be witnessed. */
  devices?(context: ReadContext, user: UserRow): Promise<Device[]>;
  /** For a factor that must send something before it can be answered. */
  prompt?(context: WriteContext, user: UserRow, occasion: Occasion): Promise<Prompt>;
  /** Takes as long for an unknown person as for a known one. */
  verify(
    context: ReadContext,
    user: UserRow | undefined,
    answer: string,
    occasion: Occasion,
  ): Promise<Verdict>;
  /** For a factor that someone who lacks it can enrol while they sign in. */
  firstUse?: FirstUse;
  /** Takes away all that the person has of this kind. Passkeys can be kept by their ids. */
  remove(context: WriteContext, user: UserRow, keptIds?: readonly string[]): Promise<void>;
}

export interface FirstUse {
  /**
   * `assigned` is one that the company has given them, so that having it is proof in itself. `own`
   * is one that anyone with their password could bring. `isVouchedFor` lifts a check of their face.
   */
  offer(
    context: ReadContext,
    user: UserRow,
    isVouchedFor: boolean,
  ): Promise<'assigned' | 'own' | null>;
  /** It is enrolled on the phone, before the answer that says so arrives. */
  isEnrolledAhead?: true;
  /** Checks the first answer, and enrols what gave it. */
  enrol(context: WriteContext, user: UserRow, answer: string): Promise<Rejection | null>;
}

/** A factor that is set with one answer, in two steps as `verify` is. */
export interface DeskFactor extends Factor {
  enrol(
    context: ReadContext,
    user: UserRow,
    answer: string,
  ): Promise<(context: WriteContext) => Promise<void>>;
  verify(
    context: ReadContext,
    user: UserRow | undefined,
    answer: string,
    occasion?: Occasion,
  ): Promise<Verdict>;
}

export type Factors = Record<FactorName, Factor> & Record<DeskFactorName, DeskFactor>;

/** Those of the named factors that the person has, and that can be used now. */
export async function challengesFor(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  names: readonly FactorName[] = factorName.options,
): Promise<Challenge[]> {
  const challenges: Challenge[] = [];
  for (const factor of names.map((name) => factors[name])) {
    const challenge = await factor.challenge(context, user);
    if (challenge && ((await factor.isAvailable?.(context)) ?? true)) challenges.push(challenge);
  }
  return challenges;
}

export async function holdsAnyOf(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  names: readonly FactorName[],
): Promise<boolean> {
  for (const name of names)
    if ((await challengesFor(context, factors, user, [name])).length > 0) return true;
  return false;
}

export function removeAllFactors(factors: Factors): UserHook {
  return async (context, user) => {
    for (const factor of Object.values(factors)) await factor.remove(context, user);
  };
}

export const markedHolders = ({ marked, holders }: Factor): Marked => marked ?? { others: holders };
