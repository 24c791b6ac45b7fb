import { Secret, TOTP } from 'otpauth';
import { withoutSpaces } from '#contract/sign-in/factors';
import type { Factor } from '#service/sign-in/factors';
import { phonesOf, removePhones, updatePhone, withPhone } from './phone.ts';

// SHA-1, six digits and 30 seconds: the library's defaults, and all that some apps can do.

export const newSeed = (): string => new Secret({ size: 20 }).base32;

export function appLinkFor(seed: string, names: { issuer: string; label: string }): string {
  // A colon is what parts the two in the link.
  const [issuer, label] = [names.issuer, names.label].map((name) => name.replaceAll(':', ' '));
  return new TOTP({ issuer, label, secret: seed }).toString();
}

/** The step that a code belongs to, of this one and its two neighbours. */
export function stepOfCode(seed: string, code: string, timestamp: number): number | null {
  const token = withoutSpaces(code);
  if (!/^\d{6}$/.test(token)) return null;
  const totp = new TOTP({ secret: seed });
  const offset = totp.validate({ token, timestamp, window: 1 });
  return offset === null ? null : totp.counter({ timestamp }) + offset;
}

export const totpFactor: Factor = {
  permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

  marked: { mark: 'app' },

  holders: withPhone('app'),

  challenge: async (context, user) =>
    (await phonesOf(context, user, 'app')).length > 0 ? { factor: 'totp', input: 'code' } : null,

  devices: async (context, user) =>
    (await phonesOf(context, user, 'app')).map(({ id }) => ({ id, label: '', model: null })),

  verify: (_, user, answer) =>
    Promise.resolve(async (context, answeredBy) => {
      const apps = user ? await phonesOf(context, user, 'app') : [];
      for (const app of apps) {
        const step = stepOfCode(context.keyring.open(app.sealedKey, app.id), answer, context.now);
        if (step === null) continue;
        if (step <= app.lastStep) return 'codeUsed';
        await updatePhone(context, app, { lastStep: step, lastUsedAt: context.now });
        answeredBy?.(app.id);
        return null;
      }
      return apps.length > 0 ? 'wrongAnswer' : 'factorNotEnrolled';
    }),

  remove: (context, user) => removePhones(context, user, 'app'),
};
