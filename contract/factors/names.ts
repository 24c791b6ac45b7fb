import { z } from '../core/index.ts';

/** Those that are set at the desk with one answer. The rest each have an enrolment of their own. */
export const deskFactorName = z.enum(['password', 'pin', 'badge']);

export type DeskFactorName = z.infer<typeof deskFactorName>;

/** Something that the person has. The order is the one in which they are offered. */
export const heldFactors = [
  'passkey',
  'visualPush',
  'push',
  'totp',
  'hardwareToken',
  'yubiKey',
  'sms',
  'call',
  'email',
] as const;

/** Something that the person is. A push is captured at some station, and the others where they sign in. */
export const biometricFactors = ['face', 'palm', 'facePush', 'palmPush'] as const;

export type BiometricFactor = (typeof biometricFactors)[number];

/** These stand in wherever a second factor is demanded, and are never chosen in a workflow. */
export const fallbackFactors = ['temporaryCode', 'recoveryCode'] as const;

export const factorName = z.enum([
  ...deskFactorName.options,
  // An outside identity provider's word. It stands where a password would, and is never a second.
  'provider',
  ...heldFactors,
  ...biometricFactors,
  ...fallbackFactors,
]);

export type FactorName = z.infer<typeof factorName>;

/** Those that the console and the hosted pages begin with. Only an application can begin with another. */
export const consoleFirstFactors: readonly FactorName[] = [
  'password',
  'badge',
  'passkey',
  'provider',
];

export function isSecondFactor(name: FactorName): boolean {
  return name !== 'provider' && !deskFactorName.safeParse(name).success;
}

export function isBiometric(name: FactorName): boolean {
  return biometricFactors.some((biometric) => biometric === name);
}

export function isFallback(name: FactorName): boolean {
  return fallbackFactors.some((fallback) => fallback === name);
}

export const factorCodes = {
  face: 2,
  palmPush: 3,
  palm: 4,
  facePush: 5,
  push: 6,
  totp: 7,
  badge: 10,
  sms: 11,
  call: 12,
  password: 13,
  hardwareToken: 14,
  email: 16,
  pin: 21,
  yubiKey: 22,
  visualPush: 23,
  passkey: 24,
  temporaryCode: 101,
  recoveryCode: 102,
  provider: 103,
} as const satisfies Record<FactorName, number>;
