// "May this person get in here, now, and if not, why?" Every way in asks this, and so does every preview.
import type { ErrorName } from '#contract/platform/core';
import { isAdministrator, whyOut } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { withFactorsAsked } from './factors-asked.ts';
import type { Decide, Decision, SignInPolicy, Situation } from './ruling.ts';

interface Parts {
  factors: Factors;
  /** Whether the application is on, and is theirs or has been delegated to them. */
  objectionOfApplication(context: ReadContext, situation: Situation): Promise<ErrorName | null>;
  policy: SignInPolicy;
}

const denied = (denial: ErrorName, decidedBy: string | null = null): Decision => ({
  denial,
  decidedBy,
  first: [],
  after: () => Promise.resolve([]),
  needsTwo: false,
  isRaised: false,
  isMailWithheld: false,
});

export function accessDecision(parts: Parts): Decide {
  return async (context, situation) => {
    const { user, application, actingFor = user } = situation;
    const out = whyOut(user, context.now);
    if (out) return denied(out);

    const hasPermissions = await isAdministrator(context, user);
    if (application) {
      const objection = await parts.objectionOfApplication(context, situation);
      if (objection) return denied(objection);
    } else if (!hasPermissions && !(await readSettings(context)).isUserPortalEnabled)
      return denied('portalDisabled');

    const ruling = await parts.policy(context, situation);
    if (ruling.denial) return denied(ruling.denial, ruling.decidedBy);

    // Someone who is denied an application cannot get round that by sending another.
    if (actingFor.id !== user.id) {
      const theirs = await parts.policy(context, { ...situation, user: actingFor });
      if (theirs.denial) return denied(theirs.denial, theirs.decidedBy);
    }

    return withFactorsAsked(context, parts.factors, { ...situation, hasPermissions }, ruling);
  };
}
