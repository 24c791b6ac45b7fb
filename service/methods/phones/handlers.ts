import { phones } from '#contract/methods/phones';
import { refusal, type ParsedInputOf } from '#contract/platform/core';
import { heldFactors } from '#contract/sign-in/factors';
import { forgetProof } from '#service/methods/sent-codes';
import {
  demandVerification,
  editUser,
  findManagedUser,
  findUser,
  presentUser,
  refuseIfOwnAccount,
  signedInUser,
  subjectOf,
} from '#service/people/users';
import {
  anonymous,
  handle,
  handleOpen,
  locksOwn,
  locksPerson,
  type Handler,
  type WriteContext,
} from '#service/platform/core';
import { noteFactorOwed, type SignInRules } from '#service/sign-in/decision';
import {
  holdsAnyOf,
  placeOf,
  promptWithId,
  secretOf,
  stateOf,
  verifyIfNeeded,
  type FactorExtensions,
} from '#service/sign-in/factors';
import { removeUnlessLast, secondFactorEnroller, selfEnroller } from '#service/sign-in/flow';
import { endSessionsOf } from '#service/sign-in/sessions';
import { enrolmentHandlers } from './enrolment-handlers.ts';
import { startPhoneEnrolment } from './enrolment.ts';
import { firstUseHandler } from './first-use.ts';
import { phonePageHandlers } from './phone-page.ts';
import { findPhone, phonesOf, removePhone, removePhones } from './phone.ts';
import { sendPush } from './push.ts';
import { phoneListOf } from './status.ts';

const names = ['push', 'totp'] as const;

export type PhoneRemover = (
  request: ParsedInputOf<typeof phones.remove>,
  context: WriteContext,
) => Promise<Record<string, never>>;

/** Takes a phone from someone else, with every check that this needs. */
export function phoneRemover(rules: SignInRules): PhoneRemover {
  return async ({ uniqueUserId, phoneId, verification }, context) => {
    const user = await findManagedUser(context, uniqueUserId);
    const phone = await findPhone(context, user, phoneId);
    const verified = await verifyIfNeeded(context, rules.factors, user, { names, verification });
    await removeUnlessLast(context, rules, user, () => removePhone(context, user, phone, verified));
    await endSessionsOf(context, user, { keepsOwn: true });
    return {};
  };
}

export function phoneHandlers({ factors, users }: FactorExtensions, rules: SignInRules): Handler[] {
  return [
    handle(phones.list, async ({ uniqueUserId }, context) =>
      phoneListOf(context, await findUser(context, uniqueUserId)),
    ),

    handle(phones.mine, async (_, context) => phoneListOf(context, await signedInUser(context))),

    handle(
      phones.startEnrolment,
      async ({ uniqueUserId, verification }, context) => {
        const user = await findManagedUser(context, uniqueUserId);
        const detail = await verifyIfNeeded(context, factors, user, { names, verification });
        context.audit({ subject: subjectOf(user), detail });
        return startPhoneEnrolment(context, user);
      },
      locksPerson,
    ),

    handle(
      phones.startOwnEnrolment,
      async (_, context) => {
        const user = await secondFactorEnroller(context, rules);
        context.audit({ subject: subjectOf(user) });
        return startPhoneEnrolment(context, user);
      },
      locksOwn,
    ),

    handle(
      phones.replaceLost,
      async ({ uniqueUserId, verification, keptPasskeyIds }, context) => {
        const user = await findManagedUser(context, uniqueUserId);
        const verified = await verifyIfNeeded(context, factors, user, { names, verification });
        if (await holdsAnyOf(context, factors, user, heldFactors))
          await noteFactorOwed(context, user);
        await removePhones(context, user);
        await factors.passkey.remove(context, user, keptPasskeyIds);
        await forgetProof(context, user, 'mobile');
        const sessions = await endSessionsOf(context, user, { keepsOwn: true });
        context.audit({ subject: subjectOf(user), detail: { ...verified, sessions } });
        return startPhoneEnrolment(context, user);
      },
      locksPerson,
    ),

    handle(phones.remove, phoneRemover(rules)),

    handle(
      phones.removeOwn,
      async ({ phoneId }, context) => {
        const user = await selfEnroller(context);
        const phone = await findPhone(context, user, phoneId);
        await removeUnlessLast(context, rules, user, () => removePhone(context, user, phone));
      },
      locksOwn,
    ),

    handle(phones.setNumber, async ({ uniqueUserId, mobile, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      const check = () => demandVerification(context, user, verification);
      return presentUser(context, await editUser(context, users, user, { mobile }, check));
    }),

    handle(
      phones.verifyCaller,
      async ({ uniqueUserId }, context) => {
        const { actor, request } = context;
        const user = await findManagedUser(context, uniqueUserId);
        refuseIfOwnAccount(context, user);
        if ((await phonesOf(context, user, 'page')).length === 0) throw refusal('noPushPhone');
        context.audit({
          subject: subjectOf(user),
          detail: { factor: 'visualPush', purpose: 'callerCheck' },
        });
        const occasion = {
          key: actor.id ?? '',
          purpose: 'callerCheck',
          askedBy: actor.name,
          place: placeOf(request),
        } as const;
        return sendPush(context, user, occasion, 'visualPush');
      },
      locksPerson,
    ),

    handleOpen(phones.visualPushNumber, async ({ promptId }, { runtime }) => {
      const push = await promptWithId(runtime.installation, promptId);
      if (push?.factor !== 'visualPush' || stateOf(push, runtime.clock()) !== 'waiting')
        throw refusal('promptExpired');
      return {
        number: secretOf(runtime.read({ companyId: push.companyId, actor: anonymous }), push) ?? '',
      };
    }),

    firstUseHandler(rules),
    ...enrolmentHandlers(users),
    ...phonePageHandlers,
  ];
}
