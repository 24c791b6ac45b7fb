import type { Account } from 'oidc-provider';
import { isSecondFactor, type FactorName } from '../../../contract/factors/index.ts';
import { findApplication } from '../../applications/index.ts';
import type { ReadContext } from '../../core/index.ts';
import { provenAddress } from '../../sent-codes/index.ts';
import { liveSessions, noteActivity } from '../../sessions/index.ts';
import { fullName } from '../../users/index.ts';
import { bearerOf, groupNamesOf } from '../access.ts';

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

/** RFC 8176's names. A factor that has none there goes by its own. */
const methodNames: Partial<Record<FactorName, string>> = {
  password: 'pwd',
  passkey: 'hwk',
  ...{ push: 'swk', visualPush: 'swk', call: 'tel', facePush: 'face', palmPush: 'palm' },
  ...{ totp: 'otp', hardwareToken: 'otp', yubiKey: 'otp', email: 'otp' },
};

export function methodsOf(factors: FactorName[]): string[] {
  const names = factors.map((factor) => methodNames[factor] ?? factor);
  // A password and a PIN are both only known.
  const isMultiFactor =
    factors.length > 1 && factors.some((name) => isSecondFactor(name) || name === 'badge');
  return [...new Set([...names, ...(isMultiFactor ? ['mfa'] : [])])];
}

/** Undefined once the session has ended, or the person has lost the application. */
export async function accountIn(
  context: ReadContext,
  sessionId: string,
): Promise<Account | undefined> {
  const { query } = await liveSessions(context);
  const session = await query.selectAll().where('id', '=', sessionId).executeTakeFirst();
  if (!session?.applicationId) return undefined;
  const application = await findApplication(context, session.applicationId);
  const bearer = await bearerOf(context, application, session);
  // For good, or its tokens would work again if the person got the application back.
  if (!bearer)
    return void (await context.db.deleteFrom('sessions').where('id', '=', sessionId).execute());
  await noteActivity(context, session);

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
