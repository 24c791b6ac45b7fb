import { whyOut } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { Factor } from '#service/sign-in/factors';
import { accountFor, linkedAmong, linksOf, noteUse, objection, removeLink } from './links.ts';
import { canAskAgain, providerAmong, providersInUse, readProviders } from './provider.ts';
import {
  outcomeOf,
  authRequestAnsweredBy,
  authRequests,
  type AuthRequestRow,
} from './auth-request.ts';

/** Throws why the authentication request is good for nobody. Whoever hears that has been through the provider. */
async function judge(context: ReadContext, authRequest: AuthRequestRow) {
  const provider = providerAmong(await providersInUse(context), authRequest.providerId);
  const { identity } = outcomeOf(authRequest);
  if (!identity) throw objection('idpAnswerRefused', provider);
  return { provider, identity, account: await accountFor(context, provider, identity) };
}

/** Whether the provider has only handed on the session that was in the browser. */
async function isOldSession(
  context: ReadContext,
  { provider, identity, account }: Awaited<ReturnType<typeof judge>>,
): Promise<boolean> {
  if (!identity.isFresh) return true;
  if (canAskAgain(provider)) return false;
  // One that cannot be made to ask again hands on the last person's, however new it is.
  const links = await linksOf(context, account.user);
  const used = links.find(({ providerId }) => providerId === provider.id)?.authenticatedAt;
  return used === identity.authenticatedAt;
}

export const providerFactor: Factor = {
  permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

  async identify(context, answer) {
    const authRequest = await authRequestAnsweredBy(context, 'signIn', answer);
    return authRequest && (await judge(context, authRequest)).account.user;
  },

  marked: { mark: 'provider' },

  holders: ({ db }) => db.selectFrom('identityLinks').select('userId'),

  challenge: async (context, user) =>
    (await linkedAmong(context, user, providersInUse)).length > 0
      ? { factor: 'provider', input: 'provider' }
      : null,

  verify: (_, user, answer, { purpose, hasSecondToCome }) =>
    Promise.resolve(async (context) => {
      const authRequest = await authRequestAnsweredBy(
        context,
        purpose === 'signIn' ? 'signIn' : 'confirm',
        answer,
      );
      if (!authRequest) return 'promptExpired';
      const judged = await judge(context, authRequest);
      const { provider, identity, account } = judged;
      if (authRequest.needsFresh && !hasSecondToCome && (await isOldSession(context, judged)))
        throw objection('idpDidNotAsk', provider);
      if (account.user.id !== user?.id) throw objection('idpOtherPerson', provider);
      await authRequests.consume(context, authRequest);
      // A leaver's account must not gain a link to whoever has their address now.
      if (!whyOut(account.user, context.now)) await noteUse(context, provider, identity, account);
      return null;
    }),

  async remove(context, user) {
    for (const provider of await linkedAmong(context, user, readProviders))
      await removeLink(context, user, provider);
  },
};
