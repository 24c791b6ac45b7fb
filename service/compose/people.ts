import { factorsOfKind, factorTraits } from '#contract/sign-in/factors';
import { leaveAllApplications } from '#service/access/applications';
import { dropDelegationsOf } from '#service/access/delegations';
import { destroyVault } from '#service/access/launcher';
import { keepAnOwnerIn, leaveAllRules } from '#service/access/policies';
import { vacateSeats } from '#service/epcs';
import { destroyLeaversTemplates, dropBiometricEnrolment } from '#service/methods/biometrics';
import { dropLinksOf } from '#service/methods/mailed-links';
import { dropEnrolment } from '#service/methods/phones';
import { forgetChangedAddresses } from '#service/methods/sent-codes';
import { revokeKeysMadeBy } from '#service/people/api-keys';
import { leaveAllGroups } from '#service/people/groups';
import { forgetMessagesTo } from '#service/people/messaging';
import type { UserExtensions } from '#service/people/users';
import { closeAlert, forgetAlertsAbout, raiseAlert } from '#service/sign-in/alerts';
import {
  passwordFactor,
  removeAllFactors,
  withdrawPrompts,
  type FactorExtensions,
} from '#service/sign-in/factors';
import { removeUnlessLast } from '#service/sign-in/flow';
import { endSessionsAfterReset, endSessionsOf } from '#service/sign-in/sessions';
import { leaveAllDevices } from '#service/sync/devices';
import { deactivateLeaversWith } from '#service/sync/directories';
import { forgetScimDocument } from '#service/sync/scim';
import { factors, signInRules } from './sign-in.ts';

export const userExtensions: UserExtensions = {
  enrolled: factorsOfKind('badge', 'held', 'biometric')
    .filter((name) => !factorTraits[name].enrolledAs)
    .map((name) => factors[name].holders),
  canSignInAnywhere: passwordFactor.holders,
  withProvenEmail: factors.email.holders,
  beforeEdit: [forgetChangedAddresses],
  keepAnOwnerIn: keepAnOwnerIn(factors),
  raiseAlert,
  endAccess: [
    async (context, user) => void (await endSessionsOf(context, user)),
    withdrawPrompts,
    dropEnrolment,
    dropBiometricEnrolment,
    dropLinksOf,
    (context, user) => closeAlert(context, { kind: 'lastOwnerKept', user }),
  ],
  offboard: [
    destroyLeaversTemplates,
    removeAllFactors(factors),
    revokeKeysMadeBy,
    vacateSeats,
    dropDelegationsOf,
    destroyVault,
  ],
  erase: [
    leaveAllGroups,
    leaveAllApplications,
    leaveAllRules,
    forgetMessagesTo,
    leaveAllDevices,
    forgetAlertsAbout,
    forgetScimDocument,
  ],
};

deactivateLeaversWith(userExtensions);

export const factorExtensions: FactorExtensions = {
  factors,
  users: userExtensions,
  guardRemoval: (context, user, remove) => removeUnlessLast(context, signInRules, user, remove),
  afterChange: [endSessionsAfterReset],
};
