import { refusal } from '../../contract/core/index.ts';
import { sessions } from '../../contract/sessions/index.ts';
import { readCompany, settingsOf } from '../companies/index.ts';
import {
  handle,
  handleInSteps,
  handleOpen,
  type Handler,
  type ReadContext,
} from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import {
  changeEach,
  clearFailedAttempts,
  findUser,
  presentUser,
  shownName,
  subjectOf,
  type UserRow,
} from '../users/index.ts';
import { settleAttempt } from './attempt.ts';
import { changePassword, choosePassword } from './passwords.ts';
import { endSession, endSessionsOf, refreshSession, secondsUntilWarning } from './session.ts';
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

    handleOpen(sessions.choosePassword, choosePassword),

    handleInSteps(sessions.changePassword, changePassword),

    handle(sessions.operator, async (_, context) => {
      const company = await readCompany(context);
      const user = await signedInUser(context);
      return {
        user: await presentUser(context, user),
        displayName: shownName(user, settingsOf(company)),
        company: { ...company, companyName: company.name },
        permissions: [...context.actor.permissions],
      };
    }),

    // The pipeline has counted the one as activity and not the other, so both only report.
    ...[sessions.idleness, sessions.keepAlive].map((operation) =>
      handle(operation, async (_, context) => {
        const session = await context.db
          .selectFrom('sessions')
          .select('activeAt')
          .where('id', '=', context.actor.sessionId ?? '')
          .executeTakeFirst();
        if (!session) throw refusal('unauthorized');
        return { secondsUntilWarning: await secondsUntilWarning(context, session.activeAt) };
      }),
    ),

    handle(sessions.endAll, (input, context) =>
      changeEach(context, input, async (user) => {
        const ended = await endSessionsOf(context, user);
        context.audit({ subject: subjectOf(user), detail: { sessions: ended } });
        return ended > 0;
      }),
    ),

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
