import { badgeFactor } from '../badges/index.ts';
import { untilPlanExpires } from '../billing/index.ts';
import { biometricFactor } from '../biometrics/index.ts';
import { joinReactions } from '../core/index.ts';
import { objectionHere, withDesktopAccess } from '../devices/index.ts';
import { withDirectoryChecks } from '../directories/index.ts';
import { administratorGuards, passwordFactor, pinFactor, type Factors } from '../factors/index.ts';
import { providerFactor } from '../identity-providers/index.ts';
import { passkeyFactor } from '../passkeys/index.ts';
import { appFirstUse, pageFirstUse, pushFactor, totpFactor } from '../phones/index.ts';
import { companyPolicy } from '../policies/index.ts';
import { allowingRescue, fallbackFactor } from '../recovery/index.ts';
import { alertReactions } from '../security/index.ts';
import { sentCodeFactor } from '../sent-codes/index.ts';
import { accessDecision, factorHistoryReactions, type SignInRules } from '../sessions/index.ts';
import { destinationOf, objectionOfApplication } from '../sso/index.ts';
import { hardwareTokenFactor, yubiKeyFactor } from '../tokens/index.ts';

export const factors: Factors = withDirectoryChecks({
  password: passwordFactor,
  pin: pinFactor,
  badge: badgeFactor,
  passkey: passkeyFactor,
  provider: providerFactor,
  visualPush: { ...pushFactor('visualPush'), firstUse: pageFirstUse },
  push: { ...pushFactor('push'), firstUse: pageFirstUse },
  totp: { ...totpFactor, firstUse: appFirstUse },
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
  decide: accessDecision({
    factors,
    objectionOfApplication,
    policy: untilPlanExpires(allowingRescue(withDesktopAccess(companyPolicy))),
  }),
  objectionHere,
  destinationOf,
};

export const signInReactions = joinReactions(
  administratorGuards,
  factorHistoryReactions,
  alertReactions,
);
