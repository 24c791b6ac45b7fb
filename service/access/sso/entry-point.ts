// Signing in on a hosted page for an application: Lanyard's own steps, by that application's policy.
import { headers, refusal } from '#contract/platform/core';
import type { SignInStep } from '#contract/sign-in/sessions';
import { findApplication, subjectOfApplication } from '#service/access/applications';
import { defer, type ReadContext } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  consoleEntryPoint,
  demandOn,
  isStrongestProof,
  recordSignIn,
  staleSecretStep,
  type EntryPoint,
} from '#service/sign-in/flow';
import { browserSession, startSession } from '#service/sign-in/sessions';
import { findSignOn, purposeOf, type SignOnRow } from './sign-on.ts';

export async function signOnEntryPoint(
  rules: SignInRules,
  call: ReadContext,
  signOn: SignOnRow,
): Promise<EntryPoint<SignInStep>> {
  const { kind } = purposeOf(signOn);
  if (kind !== 'oidc' && kind !== 'saml') throw refusal('signOnExpired');
  const atLanyard = consoleEntryPoint(rules, call);
  const startedBy = `signOn:${signOn.ticketHash}`;
  return {
    ...atLanyard,
    application: subjectOfApplication(await findApplication(call, signOn.applicationId ?? '')),
    startedBy,

    async complete(context, user, proven, detail) {
      const stale = await staleSecretStep(context, user, proven, startedBy);
      if (stale) return stale;
      await recordSignIn(context, user, proven, detail);
      // The earlier factors may come from an old session.
      const isProven = await isStrongestProof(context, rules.factors, user, proven.slice(-1));
      const earlier = await browserSession(context);
      const isAddedTo =
        earlier?.userId === user.id &&
        earlier.startedAt >= signOn.notBefore &&
        earlier.factors === proven.slice(0, -1).join();
      const { sessionId, tokens } = await startSession(context, user, {
        // Adding a factor to a session is no new sign-in, and does not make it last longer.
        ...(isAddedTo && { startedAt: earlier.startedAt, expiresAt: earlier.expiresAt }),
        factors: proven.join(),
        provenAt: isProven ? context.now : null,
        opensLanyard: Number(!(await demandOn(context, atLanyard, user, proven)).next),
      });
      const signOns = context.db.updateTable('signOns').set({ sessionId });
      await defer(context.db, signOns.where('ticketHash', '=', signOn.ticketHash));
      return { state: 'signedIn', ...tokens };
    },
  };
}

/** For the steps of a sign-in, if the hosted page has named its sign-on in a header. */
export const namedEntryPoint: SignInRules['namedEntryPoint'] = async (rules, context) => {
  const ticket = context.request?.fromHostedPage && context.request.header(headers.signOn);
  return ticket ? signOnEntryPoint(rules, context, await findSignOn(context, ticket)) : undefined;
};
