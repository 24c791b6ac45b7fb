import { z } from '#contract/platform/core';

/** Those that are set at the desk with one answer. The rest each have an enrolment of their own. */
export const deskFactorName = z.enum(['password', 'pin', 'badge']);
export type DeskFactorName = z.infer<typeof deskFactorName>;

/** In the order in which they are offered. */
export const factorName = z.enum([
  ...deskFactorName.options,
  'provider',
  'passkey',
  'visualPush',
  'push',
  'totp',
  'hardwareToken',
  'yubiKey',
  'sms',
  'call',
  'email',
  'face',
  'palm',
  'facePush',
  'palmPush',
  'temporaryCode',
  'recoveryCode',
]);
export type FactorName = z.infer<typeof factorName>;
