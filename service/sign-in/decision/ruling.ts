// The terms of the access decision: what it is asked, what the rules tell it, and what it answers.
import type { Device } from '#contract/access/policies';
import type { ErrorName } from '#contract/platform/core';
import { factorsThatBegin, type FactorName } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import type { ReadContext, Subject } from '#service/platform/core';
import type { Factors, Place } from '#service/sign-in/factors';

export interface Situation {
  user: UserRow;
  /** Null for the console and the hosted pages. */
  application: Subject | null;
  /** Null asks whether they could get in from anywhere. `device` stands in for a user agent. */
  place: (Place & { device?: Device }) | null;
  /** Whom they would be in the application. Left out for themself or anyone who has delegated it. */
  actingFor?: UserRow;
  /** The console that runs the embedded service. */
  isAtEmbeddedConsole?: boolean;
  /** They are in already, so a factor that they have enrolled since is not asked for. */
  isAlreadyIn?: boolean;
}

/** What the company's rules say. */
export interface Ruling {
  denial: ErrorName | null;
  first: readonly FactorName[];
  /** One of these must follow. Null where no workflow is demanded. */
  second: readonly FactorName[] | null;
  /** They must sign in through an identity provider, and are told so once they are known. */
  needsProvider?: true;
  /** A rule keeps enrolment to networks, and this place is in none of them. */
  forbidsEnrolmentHere?: boolean;
  /** Where an administrator may do with one factor: at the embedded console, unless it says otherwise. */
  sparesAdministrators?: 'nowhere' | 'here';
  /** The policy and the rule, as the log names them. Null for the default. */
  decidedBy: string | null;
}

export type SignInPolicy = (context: ReadContext, situation: Situation) => Promise<Ruling>;

export const defaultRuling: Ruling = {
  denial: null,
  first: factorsThatBegin('lanyard'),
  second: null,
  decidedBy: null,
};

/** Unless there is a `denial`, they get in with one of `first` and then one of what `after` gives. */
export interface Decision extends Omit<Ruling, 'second' | 'sparesAdministrators'> {
  /** Null when that factor is enough by itself. */
  after(first: FactorName): Promise<readonly FactorName[] | null>;
  /** They are an administrator, and nothing excuses them from two factors here. */
  needsTwo: boolean;
  /** For that reason, they are asked for more than the rules demand. */
  isRaised: boolean;
  /** The workflow names mail, and it does not count, since their mailbox has reset a secret. */
  isMailWithheld: boolean;
}

export type Decide = (context: ReadContext, situation: Situation) => Promise<Decision>;

export interface SignInRules {
  factors: Factors;
  decide: Decide;
  /** Why someone who is signed in may no longer work at the calling station, in the log's words. */
  objectionHere?(context: ReadContext, user: UserRow): Promise<string | undefined>;
}
