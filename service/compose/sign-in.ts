import { badgeFactor } from '../badges/index.ts';
import { untilPlanExpires } from '../billing/index.ts';
import { biometricFactor } from '../biometrics/index.ts';
import type { Reactions } from '../core/index.ts';
import { objectionHere, withDesktopAccess } from '../devices/index.ts';
import { withDirectoryChecks } from '../directories/index.ts';
import { passwordFactor, pinFactor, type Factors } from '../factors/index.ts';
import { providerFactor } from '../identity-providers/index.ts';
import { passkeyFactor } from '../passkeys/index.ts';
import { pushFactor, totpFactor } from '../phones/index.ts';
import { companyPolicy } from '../policies/index.ts';
import { allowingRescue, fallbackFactor } from '../recovery/index.ts';
import { sentCodeFactor } from '../sent-codes/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { destinationOf } from '../sso/index.ts';
import { hardwareTokenFactor, yubiKeyFactor } from '../tokens/index.ts';

export const factors: Factors = withDirectoryChecks({
  password: passwordFactor,
  pin: pinFactor,
  badge: badgeFactor,
  passkey: passkeyFactor,
  provider: providerFactor,
  visualPush: pushFactor('visualPush'),
  push: pushFactor('push'),
  totp: totpFactor,
  hardwareToken: hardwareTokenFactor,
  yubiKey: yubiKeyFactor,
  sms: sentCodeFactor('sms'),
  call: sentCodeFactor('call'),
  email: sentCodeFactor('email'),
  face: biometricFactor('face'),
  palm: biometricFactor('palm'),
  facePush: biometricFactor('facePush'),
  palmPush: biometricFactor('palmPush'),
  temporaryCode: fallbackFactor('temporaryCode'),
  recoveryCode: fallbackFactor('recoveryCode'),
});

export const signInRules: SignInRules = {
  factors,
  policy: untilPlanExpires(allowingRescue(withDesktopAccess(companyPolicy))),
  objectionHere,
  destinationOf,
};

export const signInReactions: Reactions = {};
