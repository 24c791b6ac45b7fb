import { userStatus } from '#contract/people/users';
import type { AuditEvent } from '#contract/platform/core';
import type { FactorName } from '#contract/sign-in/factors';
import { findUser } from '#service/people/users';
import type { Reaction } from '#service/platform/core';
import { hasProvider } from './provider.ts';
import { sendMessage } from './send.ts';

const impliedFactors: Partial<Record<AuditEvent, FactorName>> = {
  passwordReset: 'password',
  passwordChanged: 'password',
  badgeEnrolled: 'badge',
  badgeReplaced: 'badge',
  badgeLent: 'badge',
  badgeTransferred: 'badge',
  badgeRemoved: 'badge',
};

const removals: AuditEvent[] = ['factorRemoved', 'badgeRemoved'];

export const tellOfFactorChange: Reaction = async (context, { event, subject, detail }) => {
  const factor = impliedFactors[event] ?? detail?.factor;
  const [canMail, canText] = [
    await hasProvider(context, 'email'),
    await hasProvider(context, 'sms'),
  ];
  if (!subject || typeof factor !== 'string' || !(canMail || canText)) return;

  const tell = async (): Promise<void> => {
    const user = await findUser(context, subject.id);
    // Offboarding removes every factor, and a leaver has no account to protect.
    if (user.status !== userStatus.active) return;
    await sendMessage(context, {
      user,
      channel: canMail && user.email ? 'email' : 'sms',
      template:
        removals.includes(event) || (event === 'badgeTransferred' && detail?.to)
          ? 'factorRemoved'
          : 'factorAdded',
      values: { factor },
    });
  };
  // The change stands, and is in the audit log, whether or not the person can be told.
  await context.tentatively(tell).catch(() => undefined);
};
