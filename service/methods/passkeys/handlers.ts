import { passkeys } from '#contract/methods/passkeys';
import { findManagedUser, findUser, signedInUser } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { countOf, handle, type Handler } from '#service/platform/core';
import { mayEnrol, type SignInRules } from '#service/sign-in/decision';
import { verifyIfNeeded } from '#service/sign-in/factors';
import { removeUnlessLast, selfEnroller } from '#service/sign-in/flow';
import { endSessionsOf } from '#service/sign-in/sessions';
import { ceremonyHandlers } from './ceremony-handlers.ts';
import { canHostPasskeys } from './ceremony.ts';
import { findPasskey, passkeysOf, presentPasskey, removePasskey } from './passkey.ts';

export function passkeyHandlers(rules: SignInRules): Handler[] {
  return [
    handle(passkeys.list, async ({ uniqueUserId }, context) => {
      const held = await passkeysOf(context, await findUser(context, uniqueUserId));
      return { rows: held.map(presentPasskey), exists: held.length > 0 };
    }),

    handle(passkeys.mine, async (_, context) => ({
      rows: (await passkeysOf(context, await signedInUser(context))).map(presentPasskey),
    })),

    handle(passkeys.remove, async ({ uniqueUserId, passkeyId, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      const passkey = await findPasskey(context, user, passkeyId);
      const verified = await verifyIfNeeded(context, rules.factors, user, {
        names: ['passkey'],
        verification,
      });
      await removeUnlessLast(context, rules, user, () =>
        removePasskey(context, user, passkey, verified),
      );
      await endSessionsOf(context, user, { keepsOwn: true });
    }),

    handle(passkeys.removeOwn, async ({ passkeyId }, context) => {
      const user = await selfEnroller(context);
      const passkey = await findPasskey(context, user, passkeyId);
      await removeUnlessLast(context, rules, user, () => removePasskey(context, user, passkey));
    }),

    handle(passkeys.preference, async (_, context) => {
      const user = await signedInUser(context);
      const isOnOffer = (await readSettings(context)).offersPasskeys && canHostPasskeys(context);
      if (!isOnOffer || !(await mayEnrol(context, user))) return { showsPrompt: false };
      const refusals = await countOf(
        context.db.selectFrom('passkeyRefusals').where('userId', '=', user.id),
      );
      return { showsPrompt: refusals === 0 && (await passkeysOf(context, user)).length === 0 };
    }),

    handle(passkeys.setPreference, async ({ showsPrompt }, { db, actor }) => {
      const userId = actor.id ?? '';
      await db.deleteFrom('passkeyRefusals').where('userId', '=', userId).execute();
      if (!showsPrompt) await db.insertInto('passkeyRefusals').values({ userId }).execute();
    }),

    ...ceremonyHandlers(rules),
  ];
}
