import { providerFactor } from '#service/access/identity-providers';
import { companyPolicy } from '#service/access/policies';
import { destinationOf, objectionOfApplication } from '#service/access/sso';
import { untilPlanExpires } from '#service/hosting/billing';
import { badgeFactor } from '#service/methods/badges';
import { biometricFactor } from '#service/methods/biometrics';
import { hardwareTokenFactor, yubiKeyFactor } from '#service/methods/hardware-tokens';
import { passkeyFactor } from '#service/methods/passkeys';
import { appFirstUse, pageFirstUse, pushFactor, totpFactor } from '#service/methods/phones';
import { allowingRescue, fallbackFactor } from '#service/methods/recovery';
import { sentCodeFactor } from '#service/methods/sent-codes';
import { joinReactions } from '#service/platform/core';
import { alertReactions } from '#service/sign-in/alerts';
import {
  accessDecision,
  factorHistoryReactions,
  type SignInRules,
} from '#service/sign-in/decision';
import {
  administratorGuards,
  passwordFactor,
  pinFactor,
  type Factors,
} from '#service/sign-in/factors';
import { objectionHere, withDesktopAccess } from '#service/sync/devices';
import { withDirectoryChecks } from '#service/sync/directories';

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
