import { isRefusal, refusal } from '#contract/platform/core';
import { selfService } from '#contract/support/self-service';
import { badgesOf, enrolBadge, presentBadge, reportLost } from '#service/methods/badges';
import { requireApprovedStation } from '#service/people/stations';
import { signedInUser } from '#service/people/users';
import { handle, handleInSteps, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { pinFactor } from '#service/sign-in/factors';
import {
  prepareOwnSecret,
  refusalForKnownPerson,
  removeUnlessLast,
  secondFactorEnroller,
  selfEnroller,
  settleAttempt,
} from '#service/sign-in/flow';

export function ownFactorHandlers(rules: SignInRules): Handler[] {
  return [
    handleInSteps(selfService.setPin, async ({ newPin, currentPin }, context) => {
      const user = await signedInUser(context);
      // Changing a PIN is like changing a password. Only a first one is an enrolment.
      if (!(await rules.factors.pin.challenge(context, user))) await selfEnroller(context);
      const store = await prepareOwnSecret(context, user, 'pin', newPin);
      const verdict = currentPin && (await pinFactor.verify(context, user, currentPin));
      return async (writing) => {
        const attempt =
          verdict && (await settleAttempt(writing, { userId: user.id, factor: 'pin', verdict }));
        if (attempt && !attempt.user) return refusalForKnownPerson(attempt.failure, 'currentPin');
        await store(writing, { gaveOld: attempt ? true : undefined });
        return {};
      };
    }),

    handle(selfService.removeAddress, async ({ factor }, context) => {
      const user = await selfEnroller(context);
      await removeUnlessLast(context, rules, user, () =>
        rules.factors[factor].remove(context, user),
      );
    }),

    handle(selfService.badges, async (_, context) => {
      const held = await badgesOf(context, context.actor.id ?? '');
      return { rows: await Promise.all(held.map((badge) => presentBadge(context, badge))) };
    }),

    handle(selfService.enrolBadge, async (badge, context) => {
      // With a PIN it is two factors, and so opens the way to enrolling any other.
      const user = await secondFactorEnroller(context, rules);
      // Or anyone could claim a number that they had never held, before its owner is enrolled.
      await requireApprovedStation(context);
      await enrolBadge(context, { ...badge, uniqueUserId: user.id, sourceType: 'Reader' }).catch(
        (error: unknown) => {
          // The desk's messages name the holder, and offer what only the desk can do.
          if (isRefusal(error, 'badgeAssigned', 'badgeReportedLost'))
            throw refusal('badgeNotYours');
          throw isRefusal(error, 'badgeLimit', 'badgeAlreadyTheirs')
            ? refusal('ownBadgeExists')
            : error;
        },
      );
    }),

    handle(selfService.reportBadgeLost, async ({ badgeId }, context) => {
      const user = await signedInUser(context);
      const badge = (await badgesOf(context, user.id)).find(({ id }) => id === badgeId);
      if (!badge) throw refusal('badgeNotFound');
      await reportLost(context, user, badge);
    }),
  ];
}
