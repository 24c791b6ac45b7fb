import { roleIds } from '#contract/people/roles';
import { refusal } from '#contract/platform/core';
import { sessions, type SignInStep } from '#contract/sign-in/sessions';
import {
  dutiesOf,
  expectUserNamed,
  findManagedUsers,
  presentUser,
  shownName,
  signedInUser,
  subjectOf,
} from '#service/people/users';
import { readCompany, settingsOf, timeZoneOf } from '#service/platform/companies';
import {
  handle,
  handleInSteps,
  handleOpen,
  locksOwn,
  locksSelection,
  serviceActor,
  type Handler,
  type OpenCall,
} from '#service/platform/core';
import { readStanding, summaryOf } from '#service/platform/plans';
import { mayEnrol, type SignInRules } from '#service/sign-in/decision';
import { flowStarter } from '#service/sign-in/factors';
import {
  endSession,
  endSessionsOfAll,
  secondsUntilWarning,
  refreshSession,
} from '#service/sign-in/sessions';
import { answerAt, type Answer } from './answer.ts';
import { freshFactorHandlers } from './fresh-factor.ts';
import { changePassword, replaceStaleSecret } from './passwords.ts';
import { entryPointOf, strangerAt, writeInFlow } from './sign-in.ts';
import { leaveEnrolmentAt, promptAt, remainingAt } from './steps.ts';

export function signInHandlers(rules: SignInRules): Handler[] {
  const answer = async (
    input: Answer & { companyHostName?: string | undefined },
    call: OpenCall,
  ): Promise<SignInStep> =>
    call.runtime.prepareAndWrite(await strangerAt(call, input), 'signIn', async (context) => {
      if (input.userName) expectUserNamed(context, input.userName);
      return answerAt(context, await entryPointOf(rules, context), input);
    });

  return [
    handleOpen(sessions.signIn, ({ password, ...who }, call) =>
      answer({ ...who, factor: 'password', answer: password }, call),
    ),

    handleOpen(sessions.answer, answer),

    handleOpen(sessions.remaining, async ({ flowId }, call) => {
      const context = call.runtime.read(await strangerAt(call, { flowId }));
      // A GET carries no station's signature, and this changes nothing.
      const startedBy = await flowStarter(context, flowId);
      return remainingAt(context, { ...(await entryPointOf(rules, context)), startedBy }, flowId);
    }),

    handleOpen(sessions.prompt, (input, call) =>
      writeInFlow(call, input.flowId, 'promptSent', async (context) =>
        promptAt(context, await entryPointOf(rules, context), input),
      ),
    ),

    handleOpen(sessions.goOn, ({ flowId }, call) =>
      writeInFlow(call, flowId, 'signIn', async (context) =>
        leaveEnrolmentAt(context, await entryPointOf(rules, context), flowId),
      ),
    ),
    handleOpen(sessions.refresh, ({ refreshToken }, call) =>
      refreshSession(call, rules, refreshToken),
    ),

    handle(
      sessions.signOut,
      async ({ cause }, context) => {
        await endSession(context, context.actor.sessionId ?? '');
        const subject = subjectOf(await signedInUser(context));
        if (cause)
          context.audit({
            event: 'lockedSessionEnded',
            actor: serviceActor,
            subject,
            detail: { endedBy: cause },
          });
        else context.audit({ subject });
      },
      locksOwn,
    ),

    handleOpen(sessions.choosePassword, ({ flowId, newPassword }, call) =>
      replaceStaleSecret(call, rules, { flowId, factor: 'password', secret: newPassword }),
    ),

    handleOpen(sessions.choosePin, ({ flowId, newPin }, call) =>
      replaceStaleSecret(call, rules, { flowId, factor: 'pin', secret: newPin }),
    ),

    handleInSteps(sessions.changePassword, changePassword),

    handle(sessions.operator, async (_, context) => {
      const company = await readCompany(context);
      const user = await signedInUser(context);
      return {
        user: await presentUser(context, user),
        displayName: shownName(user, settingsOf(company)),
        company: { ...company, companyName: company.name },
        timeZone: timeZoneOf(company),
        plan: summaryOf(await readStanding(context)),
        permissions: [...context.actor.permissions],
        mayEnrol: await mayEnrol(context, user),
        enableFaceVerify: settingsOf(company).enableFaceVerify,
        isEnroller: user.roleId === roleIds.epcsEnroller || dutiesOf(user).includes('enroller'),
        isPrescriber:
          user.roleId === roleIds.epcsPhysician || dutiesOf(user).includes('prescriber'),
      };
    }),

    // The pipeline has counted the one as activity and not the other, so both only report.
    ...[sessions.idleness, sessions.keepAlive].map((operation) =>
      handle(operation, async (_, context) => {
        const session = await context.db
          .selectFrom('sessions')
          .select('activeAt')
          .where('id', '=', context.actor.sessionId ?? '')
          .executeTakeFirstOrThrow(() => refusal('unauthorized'));
        return { secondsUntilWarning: await secondsUntilWarning(context, session.activeAt) };
      }),
    ),

    handle(
      sessions.endAll,
      async (input, context) => {
        const users = await findManagedUsers(context, input);
        const ended = Map.groupBy(await endSessionsOfAll(context, users), (userId) => userId);
        for (const user of users)
          context.audit({
            subject: subjectOf(user),
            detail: { sessions: ended.get(user.id)?.length ?? 0 },
          });
        return { changed: ended.size };
      },
      locksSelection,
    ),

    ...freshFactorHandlers(rules),
  ];
}
