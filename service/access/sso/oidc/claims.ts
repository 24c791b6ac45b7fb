import type { Account } from 'oidc-provider';
import { areTwo, factorTraits, type FactorName } from '#contract/sign-in/factors';
import { findApplication } from '#service/access/applications';
import { provenAddress } from '#service/methods/sent-codes';
import { fullName } from '#service/people/users';
import { unlessFull, type ReadContext, type Runtime } from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import {
  ifLive,
  noteActivity,
  passesReview,
  placeOfSession,
  sessionWithId,
} from '#service/sign-in/sessions';
import { bearerOf, groupNamesOf } from '../access.ts';

/** What one company's provider works with. */
export interface Tenant {
  runtime: Runtime;
  decide: Decide;
  contextNow: () => ReadContext;
}

export const claimsByScope = {
  openid: ['sub', 'amr', 'act'],
  profile: [
    'name',
    'given_name',
    'family_name',
    'preferred_username',
    'employee_number',
    'department',
  ],
  email: ['email', 'email_verified'],
  phone: ['phone_number'],
  groups: ['groups'],
};

export function methodsOf(factors: FactorName[]): string[] {
  const names = factors.map((factor) => factorTraits[factor].amr);
  return [...new Set([...names, ...(areTwo(factors) ? ['mfa'] : [])])];
}

/** Undefined once the session has ended, or the access decision no longer allows it. */
export async function accountIn(
  { runtime, decide, contextNow }: Tenant,
  sessionId: string,
): Promise<Account | undefined> {
  const context = contextNow();
  const session = await ifLive(context, await sessionWithId(context, sessionId));
  if (!session?.applicationId) return undefined;

  const application = await findApplication(context, session.applicationId);
  const { bearer, who } = await bearerOf(context, application, session);
  // The request is the application's, so the place stays the one where the person signed in.
  const review = { ...who, session, renewedAt: placeOfSession(session) };
  if (!(await passesReview({ runtime, decide }, context, review))) return undefined;

  await unlessFull(noteActivity(context, session));

  const { person, delegate } = bearer;
  return {
    accountId: person.id,
    claims: async () => ({
      sub: person.id,
      act: delegate ? { sub: delegate.id, name: fullName(delegate) } : undefined,
      name: fullName(person),
      given_name: person.firstName || undefined,
      family_name: person.lastName || undefined,
      preferred_username: person.userName,
      employee_number: person.employeeNumber ?? undefined,
      department: person.department ?? undefined,
      email: person.email ?? undefined,
      // One that was only typed at the desk is not vouched for.
      email_verified:
        !!person.email && !!(person.sourceId ?? (await provenAddress(context, person, 'email'))),
      phone_number: person.mobile ?? undefined,
      groups: await groupNamesOf(context, person),
    }),
  };
}
