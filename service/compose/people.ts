import { factorsOfKind, factorTraits } from '../../contract/factors/index.ts';
import { revokeKeysMadeBy } from '../api-keys/index.ts';
import { leaveAllApplications } from '../applications/index.ts';
import { destroyLeaversTemplates, dropBiometricEnrolment } from '../biometrics/index.ts';
import { dropDelegationsOf } from '../delegations/index.ts';
import { leaveAllDevices } from '../devices/index.ts';
import { deactivateLeaversWith } from '../directories/index.ts';
import { vacateSeats } from '../epcs/index.ts';
import {
  passwordFactor,
  removeAllFactors,
  withdrawPrompts,
  type FactorExtensions,
} from '../factors/index.ts';
import { leaveAllGroups } from '../groups/index.ts';
import { destroyVault } from '../launcher/index.ts';
import { dropLinksOf } from '../links/index.ts';
import { forgetMessagesTo } from '../messaging/index.ts';
import { dropEnrolment } from '../phones/index.ts';
import { keepAnOwnerIn, leaveAllRules } from '../policies/index.ts';
import { forgetScimDocument } from '../scim/index.ts';
import { closeAlert, forgetAlertsAbout, raiseAlert } from '../security/index.ts';
import { forgetChangedAddresses } from '../sent-codes/index.ts';
import { endSessionsAfterReset, endSessionsOf, removeUnlessLast } from '../sessions/index.ts';
import type { UserExtensions } from '../users/index.ts';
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
