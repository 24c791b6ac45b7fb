import { helpDesk } from '../../contract/help-desk/index.ts';
import { handle, type Handler } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { findUser, sourceOf } from '../users/index.ts';
import { recentAttempts } from './attempts.ts';
import { obstaclesOf } from './obstacles.ts';

export function helpDeskHandlers(rules: SignInRules): Handler[] {
  return [
    handle(helpDesk.diagnose, async ({ uniqueUserId }, context) => {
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
