import { refusal } from '../../contract/core/index.ts';
import { sessions } from '../../contract/sessions/index.ts';
import { readCompany } from '../companies/index.ts';
import {
  handle,
  handleInSteps,
  handleOpen,
  type Handler,
  type ReadContext,
} from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import {
  clearFailedAttempts,
  findUser,
  presentUser,
  subjectOf,
  type UserRow,
} from '../users/index.ts';
import { settleAttempt } from './attempt.ts';
import { endSession, refreshSession } from './session.ts';
import { answerSignIn, refusalForKnownPerson } from './sign-in.ts';

const signedInUser = (context: ReadContext): Promise<UserRow> =>
  findUser(context, context.actor.id ?? '');

export function sessionHandlers(factors: Factors): Handler[] {
  return [
    handleOpen(sessions.signIn, ({ password, ...who }, call) =>
      answerSignIn(call, factors, { ...who, factor: 'password', answer: password }),
    ),

    handleOpen(sessions.answer, (input, call) => answerSignIn(call, factors, input)),

    handleOpen(sessions.refresh, ({ refreshToken }, call) => refreshSession(call, refreshToken)),

    handle(sessions.signOut, async (_, context) => {
      await endSession(context, context.actor.sessionId ?? '');
      context.audit({ subject: subjectOf(await signedInUser(context)) });
      return {};
    }),

    handle(sessions.operator, async (_, context) => {
      const { name, hostName } = await readCompany(context);
      return {
        user: await presentUser(context, await signedInUser(context)),
        company: { companyName: name, hostName },
        permissions: [...context.actor.permissions],
      };
    }),

    handleInSteps(sessions.confirmIdentity, async ({ factor, answer }, context) => {
      // Anyone can pick up a badge, so one does not show who is at the keyboard.
      if (factors[factor].identify) throw refusal('factorNotExpected');
      const user = await signedInUser(context);
      const verdict = await factors[factor].verify(context, user, answer);

      return async (writing) => {
        const attempt = await settleAttempt(writing, { userId: user.id, factor, verdict });
        if (!attempt.user) return refusalForKnownPerson(attempt.failure);
        await clearFailedAttempts(writing, attempt.user);
        await writing.db
          .updateTable('sessions')
          .set({ confirmedAt: writing.now })
          .where('id', '=', writing.actor.sessionId ?? '')
          .execute();
        writing.audit({ subject: subjectOf(user), detail: { factor } });
        return {};
      };
    }),
  ];
}
