import { userStatus } from '../../contract/users/index.ts';
import type { ReadContext } from '../core/index.ts';
import type { Factor } from '../factors/index.ts';
import { isLocked } from '../users/index.ts';
import { accountFor, linkedAmong, linksOf, noteUse, objection, removeLink } from './links.ts';
import { canAskAgain, providerAmong, providersInUse, readProviders } from './provider.ts';
import { outcomeOf, tripAnsweredBy, useUpTrip, type TripRow } from './trip.ts';

/** Throws why the trip is good for nobody. Whoever hears that has been through the provider. */
async function judge(context: ReadContext, trip: TripRow) {
  const provider = providerAmong(await providersInUse(context), trip.providerId);
  const { identity } = outcomeOf(trip);
  if (!identity) throw objection('idpAnswerRefused', provider);
  if (trip.needsFresh && !identity.isFresh) throw objection('idpDidNotAsk', provider);
  const account = await accountFor(context, provider, identity);
  // A provider that cannot be made to ask again hands on the last person's session, however new it is.
  if (trip.needsFresh && !canAskAgain(provider)) {
    const links = await linksOf(context, account.user);
    const used = links.find(({ providerId }) => providerId === provider.id)?.authenticatedAt;
    if (used === identity.authenticatedAt) throw objection('idpDidNotAsk', provider);
  }
  return { provider, identity, account };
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

  verify: (_, user, answer, { purpose }) =>
    Promise.resolve(async (context) => {
      const trip = await tripAnsweredBy(
        context,
        purpose === 'signIn' ? 'signIn' : 'confirm',
        answer,
      );
      if (!trip) return 'promptExpired';
      const { provider, identity, account } = await judge(context, trip);
      if (account.user.id !== user?.id) throw objection('idpOtherPerson', provider);
      await useUpTrip(context, trip);
      // A leaver's account must not gain a link to whoever has their address now.
      if (account.user.status === userStatus.active && !isLocked(account.user, context.now))
        await noteUse(context, provider, identity, account);
      return null;
    }),

  async remove(context, user) {
    for (const provider of await linkedAmong(context, user, readProviders))
      await removeLink(context, user, provider);
  },
};
