import { helpDesk } from '#contract/support/help-desk';
import type { Feature } from '#service/feature';
import { findUser, sourceOf } from '#service/people/users';
import { aboutPerson, handle, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { recentAttempts } from './attempts.ts';
import { obstaclesOf } from './obstacles.ts';

function helpDeskHandlers(rules: SignInRules): Handler[] {
  return [
    handle(helpDesk.diagnose, async ({ uniqueUserId }, context) => {
      context.lookups.expect(...aboutPerson(uniqueUserId));
      const user = await findUser(context, uniqueUserId);
      const attempts = await recentAttempts(context, user);
      const obstacles = await obstaclesOf(context, rules, user, attempts);
      if (!(await sourceOf(context, user))?.keepsPasswords) return { obstacles, attempts };
      // Their password is reset in their directory, and they may need none here.
      return {
        obstacles: obstacles.filter(({ remedy }) => remedy !== 'resetPassword'),
        attempts: attempts.map((one) =>
          one.remedy === 'resetPassword' ? { ...one, remedy: null } : one,
        ),
      };
    }),
  ];
}

export const helpDeskFeature: Feature = {
  start: ({ rules }) => ({ handlers: helpDeskHandlers(rules) }),
};
