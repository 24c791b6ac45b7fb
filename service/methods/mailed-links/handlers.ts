import { mailedLinks, type LinkKind } from '#contract/methods/mailed-links';
import { refusal } from '#contract/platform/core';
import { startPhoneEnrolment } from '#service/methods/phones';
import { proveAddress, provenAddress } from '#service/methods/sent-codes';
import { hasProvider } from '#service/people/messaging';
import { refuseIfPasswordElsewhere, findManagedUser, type UserRow } from '#service/people/users';
import { readCompany, settingsOf } from '#service/platform/companies';
import {
  handle,
  handleOpen,
  type Handler,
  type OpenCall,
  type Reaction,
  type WriteContext,
} from '#service/platform/core';
import { mayEnrol } from '#service/sign-in/decision';
import {
  holdsAnySecret,
  namesKnownOf,
  verifyIfNeeded,
  type Factors,
  type SecretName,
} from '#service/sign-in/factors';
import { askOnBehalfOf, prepareOwnSecret, selfEnroller, strangerAt } from '#service/sign-in/flow';
import { actorFor } from '#service/sign-in/sessions';
import { inviteHandler } from './invite.ts';
import { dropLinks, findLink, holderOfLink, sendLink, takeLink, userOfLiveLink } from './link.ts';

/** A reset link that is still in a mailbox must not undo what was set or removed after it. */
export const dropResetLinks: Reaction = async (context, { subject, detail }) => {
  const { factor = 'password' } = detail ?? {};
  if (factor === 'password' || factor === 'pin')
    await dropLinks(context, subject?.id ?? '', ['resetPassword', 'resetPin']);
};

/** Sets a secret with a link. `alsoDo` runs first, in the same transaction. */
async function chooseSecret<Value>(
  call: OpenCall,
  {
    code,
    kind,
    factor,
    secret,
  }: { code: string; kind: LinkKind; factor: SecretName; secret: string },
  alsoDo: (context: WriteContext, user: UserRow) => Promise<Value>,
): Promise<Value> {
  const event = factor === 'pin' ? 'factorSet' : 'passwordChanged';
  return call.runtime.prepareAndWrite(await holderOfLink(call, code), event, async (context) => {
    const store = await prepareOwnSecret(
      context,
      await userOfLiveLink(context, code, kind),
      factor,
      secret,
    );
    return async (writing) => {
      const user = await takeLink(writing, code, kind);
      const value = await alsoDo(writing, user);
      await store(writing, { link: kind });
      return value;
    };
  });
}

async function refuseIfUnproven(
  context: WriteContext,
  user: UserRow,
): Promise<Record<string, never>> {
  if (!(await provenAddress(context, user, 'email'))) throw refusal('addressNotProven');
  return {};
}

export function linkHandlers(factors: Factors): Handler[] {
  const refuseIfActivated = async (context: WriteContext, user: UserRow): Promise<void> => {
    if (await holdsAnySecret(context, factors, user)) throw refusal('alreadyActivated');
  };

  return [
    inviteHandler(factors),

    handle(mailedLinks.sendVerification, async ({ uniqueUserId, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      // A proven address can reset the password, so this is as much as handing the account over.
      const verified = await verifyIfNeeded(context, factors, user, {
        names: ['email'],
        verification,
      });
      await sendLink(context, user, 'verifyEmail', verified);
      return context.address;
    }),

    handle(mailedLinks.sendOwnVerification, async (_, context) => {
      await sendLink(context, await selfEnroller(context), 'verifyEmail');
      return context.address;
    }),

    handleOpen(mailedLinks.forgot, async ({ factor, ...who }, call) => {
      // This is so for every name alike, and nobody should wait for mail that cannot come.
      if (!(await hasProvider(call.runtime.read(await strangerAt(call, who)), 'email')))
        throw refusal('noResetByMail');
      return askOnBehalfOf(call, who, 'linkSent', async (context, user) => {
        await refuseIfUnproven(context, user);
        if (factor === 'password') await refuseIfPasswordElsewhere(context, user);
        // A password that an administrator took away must stay away.
        if (!(await factors[factor].challenge(context, user))) throw refusal('factorNotEnrolled');
        await sendLink(context, user, factor === 'pin' ? 'resetPin' : 'resetPassword');
      });
    }),

    handleOpen(mailedLinks.inspect, async ({ code }, call) => {
      const context = call.runtime.read(await holderOfLink(call, code));
      const { user, ...link } = await findLink(context, code);
      const company = await readCompany(context);
      return {
        ...link,
        userName: user.userName,
        names: await namesKnownOf(context, user),
        companyHostName: company.hostName,
        rules: settingsOf(company),
      };
    }),

    handleOpen(mailedLinks.resetPassword, ({ code, newPassword: secret }, call) =>
      chooseSecret(
        call,
        { code, kind: 'resetPassword', factor: 'password', secret },
        refuseIfUnproven,
      ),
    ),

    handleOpen(mailedLinks.resetPin, ({ code, newPin: secret }, call) =>
      chooseSecret(call, { code, kind: 'resetPin', factor: 'pin', secret }, refuseIfUnproven),
    ),

    handleOpen(mailedLinks.activate, ({ code, newPassword: secret }, call) =>
      chooseSecret(
        call,
        { code, kind: 'invitation', factor: 'password', secret },
        async (context, user) => {
          await refuseIfActivated(context, user);
          await proveAddress(context, user, 'email', { actor: await actorFor(context, user) });
          return {
            enrolment: (await mayEnrol(context, user))
              ? await startPhoneEnrolment(context, user)
              : null,
          };
        },
      ),
    ),

    handleOpen(mailedLinks.reactivate, async ({ code }, call) =>
      call.runtime.write(await holderOfLink(call, code), 'linkSent', async (context) => {
        const { kind, user, hasExpired } = await findLink(context, code);
        if (kind !== 'invitation' || !hasExpired) throw refusal('linkExpired');
        await refuseIfActivated(context, user);
        await dropLinks(context, user.id, [kind]);
        await sendLink(context, user, kind);
        return {};
      }),
    ),

    handleOpen(mailedLinks.verifyEmail, async ({ code }, call) =>
      call.runtime.write(await holderOfLink(call, code), 'factorSet', async (context) => {
        const user = await takeLink(context, code, 'verifyEmail');
        await proveAddress(context, user, 'email', { actor: await actorFor(context, user) });
        return {};
      }),
    ),
  ];
}
