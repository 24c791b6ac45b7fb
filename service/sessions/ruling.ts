import type { ErrorName } from '../../contract/core/index.ts';
import {
  consoleFirstFactors,
  fallbackFactors,
  type FactorName,
} from '../../contract/factors/index.ts';
import type { ReadContext, Subject, WriteContext } from '../core/index.ts';
import type { Factors, Place } from '../factors/index.ts';
import type { UserRow } from '../users/index.ts';

export interface Situation {
  user: UserRow;
  /** Null for the console and the hosted pages. */
  application: Subject | null;
  place: Place;
}

/** What a person must give: one of `first`, then another of `second` if that lists any. */
export interface Ruling {
  isDenied: boolean;
  /** What they are told, where it is not the company's policy that denies them. */
  denial?: ErrorName;
  first: readonly FactorName[];
  second: readonly FactorName[];
  /** They must sign in through an identity provider, and are told so once they are known. */
  needsProvider?: true;
  /** The policy and the rule, as the log names them. Null for the default. */
  decidedBy: string | null;
}

export type SignInPolicy = (context: ReadContext, situation: Situation) => Promise<Ruling>;

/** The application that a browser is signing in for. */
export interface Destination {
  application: Subject;
  /** Tells this sign-on from any other. */
  key: string;
  /** A session that began before this does not count. */
  notBefore: number;
  /** Throws for someone who may not use the application. */
  admit(context: ReadContext, user: UserRow): Promise<void>;
  arrive(context: WriteContext, sessionId: string): Promise<void>;
}

export interface SignInRules {
  factors: Factors;
  policy: SignInPolicy;
  /** Why someone who is signed in may no longer work at the calling station, in the log's words. */
  objectionHere?(context: ReadContext, user: UserRow): Promise<string | undefined>;
  /** Where single sign-on plugs in. */
  destinationOf?(context: ReadContext): Promise<Destination | undefined>;
}

export const defaultRuling: Ruling = {
  isDenied: false,
  first: consoleFirstFactors,
  second: [],
  decidedBy: null,
};

/** What may follow a first factor, or null when that is enough by itself. */
export function secondFactorsAfter({ second }: Ruling, first: FactorName): FactorName[] | null {
  // A badge's number can be copied, so whatever the policy says, it never signs anyone in alone.
  if (second.length === 0) return first === 'badge' ? ['pin'] : null;
  const sameDevice = [
    ['push', 'visualPush'],
    ['sms', 'call'],
    ['face', 'facePush'],
    ['palm', 'palmPush'],
  ].find((pair) => pair.includes(first));
  const others = second.filter((name) => name !== first && !sameDevice?.includes(name));
  return [...new Set([...others, ...fallbackFactors])];
}
