// Every feature, and the order of the hooks by which higher ones take part in lower ones' changes.
import { factorName, factorsOfKind, factorTraits } from '#contract/sign-in/factors';
import { applicationsFeature, leaveAllApplications } from '#service/access/applications';
import { delegationsFeature, dropDelegationsOf } from '#service/access/delegations';
import { identityProvidersFeature } from '#service/access/identity-providers';
import { destroyVault, launcherFeature, withholdAfterReset } from '#service/access/launcher';
import { ldapEndpointFeature } from '#service/access/ldap-endpoint';
import { keepAnOwnerIn, leaveAllRules, policiesFeature } from '#service/access/policies';
import { sessionReportFeature } from '#service/access/session-report';
import { signInLogFeature } from '#service/access/sign-in-log';
import { checkSamlSettings, endSessionsWithoutAccess, ssoFeature } from '#service/access/sso';
import {
  endFirstFactorGrace,
  epcsFeature,
  followFactorChanges,
  followSeatFactors,
  followTokenModel,
  keepGroupsApart,
  refuseIfNumbersTaken,
  suspendWithAccount,
  vacateSeats,
} from '#service/epcs';
import type { Feature } from '#service/feature';
import { backupsFeature } from '#service/hosting/backups';
import { billingFeature } from '#service/hosting/billing';
import { customerReactions, customersFeature } from '#service/hosting/customers';
import { badgesFeature } from '#service/methods/badges';
import {
  biometricsFeature,
  destroyLeaversTemplates,
  dropBiometricEnrolment,
} from '#service/methods/biometrics';
import { hardwareTokensFeature } from '#service/methods/hardware-tokens';
import { dropLinksOf, dropResetLinks, mailedLinksFeature } from '#service/methods/mailed-links';
import { passkeysFeature } from '#service/methods/passkeys';
import {
  afterHeldFactorSet,
  dropEnrolment,
  endEnrolment,
  phonesFeature,
} from '#service/methods/phones';
import { recoveryFeature } from '#service/methods/recovery';
import { forgetChangedAddresses, sentCodesFeature } from '#service/methods/sent-codes';
import { apiKeysFeature, revokeKeysMadeBy } from '#service/people/api-keys';
import { auditFeature } from '#service/people/audit';
import { groupsFeature, leaveAllGroups } from '#service/people/groups';
import { importsFeature } from '#service/people/imports';
import { forgetMessagesTo, messagingFeature, tellOfFactorChange } from '#service/people/messaging';
import { notificationsFeature } from '#service/people/notifications';
import { rolesFeature } from '#service/people/roles';
import { stationsFeature } from '#service/people/stations';
import { usersFeature, type UserExtensions } from '#service/people/users';
import { brandingFeature } from '#service/platform/branding';
import { companiesFeature } from '#service/platform/companies';
import { coreFeature, joinReactions, type Reactions } from '#service/platform/core';
import { jobsFeature } from '#service/platform/jobs';
import { plansFeature } from '#service/platform/plans';
import { serverFeature } from '#service/platform/server';
import {
  alertReactions,
  alertsFeature,
  closingAlerts,
  closeUnlockRequests,
  forgetAlertsAbout,
  raiseAlert,
} from '#service/sign-in/alerts';
import { decisionFeature, factorHistoryReactions } from '#service/sign-in/decision';
import {
  administratorGuards,
  factorsFeature,
  markedHolders,
  passwordFactor,
  removeAllFactors,
  withdrawPrompts,
  type Factors,
} from '#service/sign-in/factors';
import { flowFeature } from '#service/sign-in/flow';
import { endSessionsOfAll, sessionsFeature } from '#service/sign-in/sessions';
import { setupFeature } from '#service/sign-in/setup';
import { countApplicationSignIn, dashboardFeature } from '#service/support/dashboard';
import { helpDeskFeature } from '#service/support/help-desk';
import { selfServiceFeature } from '#service/support/self-service';
import { deviceReactions, devicesFeature, leaveAllDevices } from '#service/sync/devices';
import { directoriesFeature, withDirectoryChecks } from '#service/sync/directories';
import { forgetScimDocument, scimFeature } from '#service/sync/scim';

export const features: Feature[] = [
  ...[coreFeature, jobsFeature, companiesFeature, plansFeature, brandingFeature, serverFeature],
  ...[
    rolesFeature,
    usersFeature,
    groupsFeature,
    stationsFeature,
    messagingFeature,
    apiKeysFeature,
    auditFeature,
    importsFeature,
    notificationsFeature,
  ],
  ...[factorsFeature, decisionFeature, sessionsFeature, flowFeature, alertsFeature, setupFeature],
  ...[
    badgesFeature,
    hardwareTokensFeature,
    sentCodesFeature,
    biometricsFeature,
    phonesFeature,
    passkeysFeature,
    recoveryFeature,
    mailedLinksFeature,
  ],
  ...[
    applicationsFeature,
    delegationsFeature,
    ssoFeature,
    policiesFeature,
    ldapEndpointFeature,
    launcherFeature,
    sessionReportFeature,
    identityProvidersFeature,
    signInLogFeature,
  ],
  ...[directoriesFeature, devicesFeature, scimFeature],
  ...[selfServiceFeature, helpDeskFeature, dashboardFeature],
  ...[epcsFeature],
  ...[billingFeature, customersFeature, backupsFeature],
];

const given = Object.assign({}, ...features.map((feature) => feature.factors)) as Factors;

export const factors = withDirectoryChecks(
  Object.fromEntries(factorName.options.map((name) => [name, given[name]])) as Factors,
);

export const userExtensions: UserExtensions = {
  enrolled: factorsOfKind('badge', 'held', 'biometric')
    .filter((name) => !factorTraits[name].enrolledAs)
    .map((name) => markedHolders(factors[name])),
  canSignInAnywhere: passwordFactor.holders,
  withProvenEmail: factors.email.holders,
  beforeEdit: [forgetChangedAddresses],
  keepAnOwnerIn: keepAnOwnerIn(factors),
  raiseAlert,
  endAccess: [
    endSessionsOfAll,
    withdrawPrompts,
    dropEnrolment,
    dropBiometricEnrolment,
    dropLinksOf,
    closingAlerts('lastOwnerKept'),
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

const ownerKept = [keepAnOwnerIn(factors)];
const accountEnded = [...ownerKept, suspendWithAccount];
const factorChanged = [
  tellOfFactorChange,
  dropResetLinks,
  followFactorChanges(factors),
  followSeatFactors(factors),
];

export const reactions: Reactions = joinReactions(
  deviceReactions,
  customerReactions,
  administratorGuards,
  factorHistoryReactions,
  alertReactions,
  {
    groupJoined: [...ownerKept, keepGroupsApart],
    userAdded: [keepGroupsApart],
    userActivated: [suspendWithAccount],
    userEdited: [endFirstFactorGrace],
    providerChanged: [endFirstFactorGrace],
    directorySaved: [endFirstFactorGrace],
    userRestored: [refuseIfNumbersTaken],
    groupLeft: ownerKept,
    roleGiven: ownerKept,
    userDeactivated: accountEnded,
    userDeleted: accountEnded,
    userOffboarded: accountEnded,
    accountLocked: ownerKept,
    factorSet: [...factorChanged, afterHeldFactorSet, withholdAfterReset],
    factorRemoved: factorChanged,
    tokenEdited: [followTokenModel(factors)],
    badgeEnrolled: [tellOfFactorChange],
    badgeReplaced: [tellOfFactorChange],
    badgeLent: [tellOfFactorChange],
    badgeTransferred: [tellOfFactorChange],
    badgeRemoved: [tellOfFactorChange],
    passwordReset: [...factorChanged, endEnrolment, withholdAfterReset],
    passwordChanged: [...factorChanged, endEnrolment, withholdAfterReset],
    ownerRescued: [dropResetLinks, endEnrolment, withholdAfterReset],
    sessionsEnded: [endEnrolment],
    ownSessionsEnded: [endEnrolment],
    signIn: [countApplicationSignIn],
    applicationAdded: [checkSamlSettings],
    applicationUnassigned: [endSessionsWithoutAccess],
    applicationEdited: [checkSamlSettings, endSessionsWithoutAccess],
    accountUnlocked: [closeUnlockRequests],
  },
);
