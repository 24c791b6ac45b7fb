// Proving, inside a session, that it is still the same person.
import { refusal } from '#contract/platform/core';
import {
  factorsOfKind,
  fallbackFactors,
  heldFactors,
  isOfKind,
  type FactorName,
} from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { signedInUser, subjectOf, type UserRow } from '#service/people/users';
import {
  handle,
  handleInSteps,
  locksOwn,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  challengesFor,
  holdsAnyOf,
  placeOf,
  type Factors,
  type Occasion,
} from '#service/sign-in/factors';
import { factorsOfSession, provenInSession } from '#service/sign-in/sessions';
import { isPaused, refusalForKnownPerson, settleAttempt } from './attempt.ts';
import { sendPrompt } from './steps.ts';

const ordinaryProofs = factorsOfKind('known', 'provider');

/** Those are enough only from someone who has nothing stronger. A face, a palm or a mailed code never is. */
export async function isStrongestProof(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  proven: FactorName[],
): Promise<boolean> {
  if (proven.some((name) => isOfKind(name, 'held', 'fallback'))) return true;
  if (!proven.some((name) => ordinaryProofs.includes(name))) return false;
  return !(await holdsAnyOf(context, factors, user, heldFactors));
}

/** A password was a fresh factor only while they had nothing stronger. The session that enrols keeps its own. */
export async function forgetWeakProofs(
  { db }: WriteContext,
  userId: string,
  keptId: string | null,
): Promise<void> {
  const open = await db.selectFrom('sessions').selectAll().where('userId', '=', userId).execute();
  for (const session of open.filter(({ id, provenAt }) => provenAt && id !== keptId))
    if (!factorsOfSession(session).some((name) => isOfKind(name, 'held', 'fallback')))
      await db
        .updateTable('sessions')
        .set({ provenAt: null })
        .where('id', '=', session.id)
        .execute();
}

function occasionOf({ actor, request }: ReadContext): Occasion {
  return {
    key: actor.sessionId ?? '',
    purpose: 'freshFactor',
    askedBy: null,
    place: placeOf(request),
  };
}

export function freshFactorHandlers(rules: SignInRules): Handler[] {
  const { factors } = rules;
  return [
    handle(sessions.freshFactors, async (_, context) => {
      const user = await signedInUser(context);
      const held = await challengesFor(context, factors, user, heldFactors);
      const others = held.length > 0 ? fallbackFactors : ordinaryProofs;
      return { challenges: [...held, ...(await challengesFor(context, factors, user, others))] };
    }),

    handle(
      sessions.promptMe,
      async ({ factor }, context) =>
        sendPrompt(context, rules, await signedInUser(context), {
          factor,
          occasion: occasionOf(context),
        }),
      locksOwn,
    ),

    handleInSteps(sessions.confirmIdentity, async ({ factor, answer }, context) => {
      // Anyone can pick up a badge, so one does not show who is at the keyboard.
      if (factor === 'badge') throw refusal('factorNotExpected');
      const user = await signedInUser(context);
      context.locksOnly({ people: [user.id] });
      const occasion = { ...occasionOf(context), isPaused: await isPaused(context, user, factor) };
      const verdict = await factors[factor].verify(context, user, answer, occasion);

      return async (writing) => {
        const attempt = await settleAttempt(writing, { userId: user.id, factor, verdict });
        if (!attempt.user) return refusalForKnownPerson(attempt.failure);
        const decidedBy = await rules.objectionHere?.(writing, user);
        if (decidedBy) {
          const detail = { factor, decidedBy };
          writing.audit({ subject: subjectOf(user), failure: 'keptOutHere', detail });
          return refusal('keptOutHere');
        }
        const isProven = await isStrongestProof(writing, factors, user, [factor]);
        const given = [...new Set([...(await provenInSession(writing)), factor])].join();
        await writing.db
          .updateTable('sessions')
          .set({
            factors: given,
            confirmedAt: writing.now,
            provenAt: isProven ? writing.now : undefined,
          })
          .where('id', '=', writing.actor.sessionId ?? '')
          .execute();
        writing.audit({ subject: subjectOf(user), detail: { factor } });
        return {};
      };
    }),
  ];
}
