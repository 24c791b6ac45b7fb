import { message } from '#contract/platform/core';
import { findUser } from '#service/people/users';
import type { Factor } from '#service/sign-in/factors';
import { canHostPasskeys, ceremonies, takeResult } from './ceremony.ts';
import { addPasskey, passkeysOf, passkeyWithCredential, removePasskey } from './passkey.ts';

export const passkeyFactor: Factor = {
  permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

  isAvailable: (context) => Promise.resolve(canHostPasskeys(context)),

  async identify(context, answer) {
    const ceremony = await ceremonies.answeredBy(context, answer);
    return ceremony?.kind === 'get' && ceremony.userId && ceremony.needsUnlocking
      ? findUser(context, ceremony.userId)
      : undefined;
  },

  marked: { mark: 'passkey' },

  holders: ({ db }) => db.selectFrom('passkeys').select('userId'),

  challenge: async (context, user) =>
    (await passkeysOf(context, user)).length > 0 ? { factor: 'passkey', input: 'browser' } : null,

  // One that is synced is on any number of devices, and one that is built in is on the computer itself.
  devices: async (context, user) =>
    (await passkeysOf(context, user))
      .filter(({ isSynced, transports }) => !isSynced && !/\b(internal|hybrid)\b/.test(transports))
      .map(({ id, name }) => ({ id, label: name, model: null })),

  verify: (_, user, answer) =>
    Promise.resolve(async (context, answeredBy) => {
      const credentialId = await takeResult(context, user, 'get', answer);
      if (credentialId === null) return 'promptExpired';
      const passkey = await passkeyWithCredential(context, credentialId);
      if (!passkey) return 'factorNotEnrolled';
      answeredBy?.(passkey.id);
      return null;
    }),

  firstUse: {
    offer: ({ request }) => Promise.resolve(request?.hostCompanyId ? null : 'own'),
    async enrol(context, user, answer) {
      const made = await takeResult(context, user, 'create', answer);
      if (made === null) return 'promptExpired';
      await addPasskey(context, user, made, message('rulings', 'firstPasskey'));
      return null;
    },
  },

  async remove(context, user, keptIds = []) {
    for (const passkey of await passkeysOf(context, user))
      if (!keptIds.includes(passkey.id)) await removePasskey(context, user, passkey);
  },
};
