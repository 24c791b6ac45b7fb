import { identityProviders } from '#contract/access/identity-providers';
import { refusal } from '#contract/platform/core';
import { findManagedUser, findUser } from '#service/people/users';
import { handle, isoTime, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { verifyIfNeeded } from '#service/sign-in/factors';
import { removeUnlessLast } from '#service/sign-in/flow';
import { endSessionsOf } from '#service/sign-in/sessions';
import { linkedAmong, linksOf, removeLink } from './links.ts';
import { asOffered, providerAmong, readProviders } from './provider.ts';

export function linkHandlers(rules: SignInRules): Handler[] {
  return [
    handle(identityProviders.links, async ({ uniqueUserId }, context) => {
      const links = await linksOf(context, await findUser(context, uniqueUserId));
      const providers = await readProviders(context);
      const rows = links.map(({ providerId, address, linkedAt, lastUsedAt }) => ({
        ...asOffered(providerAmong(providers, providerId)),
        address,
        linkedAt: isoTime(linkedAt),
        lastUsedAt: isoTime(lastUsedAt),
      }));
      return { rows };
    }),

    handle(identityProviders.unlink, async (input, context) => {
      // A deleted account's link would keep its holder from being linked to a new account.
      const user = await findManagedUser(context, input.uniqueUserId, { evenDeleted: true });
      const linked = await linkedAmong(context, user, readProviders);
      const provider = linked.find(({ id }) => id === input.providerId);
      if (!provider) throw refusal('identityLinkNotFound');
      // Removing it opens the account to whoever has its address next.
      const verified = await verifyIfNeeded(context, rules.factors, user, {
        names: ['provider'],
        verification: input.verification,
      });
      await removeUnlessLast(context, rules, user, () =>
        removeLink(context, user, provider, verified),
      );
      await endSessionsOf(context, user, { keepsOwn: true });
    }),
  ];
}
