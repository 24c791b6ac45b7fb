import { whyOut } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { Factor } from '#service/sign-in/factors';
import { accountFor, linkedAmong, linksOf, noteUse, objection, removeLink } from './links.ts';
import { canAskAgain, providerAmong, providersInUse, readProviders } from './provider.ts';
import { outcomeOf, tripAnsweredBy, useUpTrip, type TripRow } from './trip.ts';

/** Throws why the trip is good for nobody. Whoever hears that has been through the provider. */
async function judge(context: ReadContext, trip: TripRow) {
  const provider = providerAmong(await providersInUse(context), trip.providerId);
  const { identity } = outcomeOf(trip);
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
    const trip = await tripAnsweredBy(context, 'signIn', answer);
    return trip && (await judge(context, trip)).account.user;
  },

  holders: ({ db }) => db.selectFrom('identityLinks').select('userId'),

  challenge: async (context, user) =>
    (await linkedAmong(context, user, providersInUse)).length > 0
      ? { factor: 'provider', input: 'provider' }
      : null,

  verify: (_, user, answer, { purpose, hasSecondToCome }) =>
    Promise.resolve(async (context) => {
      const trip = await tripAnsweredBy(
        context,
        purpose === 'signIn' ? 'signIn' : 'confirm',
        answer,
      );
      if (!trip) return 'promptExpired';
      const judged = await judge(context, trip);
      const { provider, identity, account } = judged;
      if (trip.needsFresh && !hasSecondToCome && (await isOldSession(context, judged)))
        throw objection('idpDidNotAsk', provider);
      if (account.user.id !== user?.id) throw objection('idpOtherPerson', provider);
      await useUpTrip(context, trip);
      // A leaver's account must not gain a link to whoever has their address now.
      if (!whyOut(account.user, context.now)) await noteUse(context, provider, identity, account);
      return null;
    }),

  async remove(context, user) {
    for (const provider of await linkedAmong(context, user, readProviders))
      await removeLink(context, user, provider);
  },
};
