// This folder is the one place where features meet, and where a higher one plugs into a lower one.
import {
  applicationExports,
  applicationHandlers,
  genuineApplications,
} from '#service/access/applications';
import { delegationExport, delegationHandlers } from '#service/access/delegations';
import { identityProviderHandlers, providerRoutes } from '#service/access/identity-providers';
import { launcherHandlers } from '#service/access/launcher';
import { ldapServing } from '#service/access/ldap-endpoint';
import { deniedAmong, policyExports, policyHandlers } from '#service/access/policies';
import { sessionExport, sessionReportHandlers } from '#service/access/session-report';
import { signInLogExports, signInLogHandlers } from '#service/access/sign-in-log';
import { oidcProtocol, samlProtocol, ssoHandlers } from '#service/access/sso';
import { epcsExports, epcsHandlers, rosterJobs, signingCheck } from '#service/epcs';
import { backingUp, recoveryPhraseOf } from '#service/hosting/backups';
import {
  billingCourier,
  billingExports,
  billingHandlers,
  renewalJob,
} from '#service/hosting/billing';
import { accountExports, accountHandlers, switchTokens } from '#service/hosting/customers';
import { badgeHandlers, badgeLayoutHandlers } from '#service/methods/badges';
import { biometricExports, biometricHandlers } from '#service/methods/biometrics';
import { tokenExports, tokenHandlers, tokenJobKinds } from '#service/methods/hardware-tokens';
import { linkHandlers } from '#service/methods/mailed-links';
import { passkeyHandlers } from '#service/methods/passkeys';
import { phoneHandlers, phoneRemover, phonesByPlatform } from '#service/methods/phones';
import { recoveryHandlers } from '#service/methods/recovery';
import { migrations } from '#service/migrations';
import {
  apiKeyAuthenticator,
  apiKeyExport,
  apiKeyHandlers,
  keysByRole,
} from '#service/people/api-keys';
import { auditExports, auditHandlers, verifyJob } from '#service/people/audit';
import { groupExport, groupHandlers } from '#service/people/groups';
import { importing, userExports } from '#service/people/imports';
import { deliverMessages, messagingExports, messagingHandlers } from '#service/people/messaging';
import { notificationHandlers } from '#service/people/notifications';
import { roleExport, roleHandlers } from '#service/people/roles';
import { stationExport, stationHandlers } from '#service/people/stations';
import { peopleByRole, userHandlers } from '#service/people/users';
import { brandingHandlers } from '#service/platform/branding';
import { companyHandlers } from '#service/platform/companies';
import {
  named,
  serviceAuthenticator,
  type Application,
  type DatabaseLocation,
  type Runtime,
} from '#service/platform/core';
import { exporting } from '#service/platform/exports';
import { jobHandlers } from '#service/platform/jobs';
import { demandFeature } from '#service/platform/plans';
import { operating } from '#service/platform/server';
import { alertExport, securityHandlers } from '#service/sign-in/alerts';
import { factorHandlers } from '#service/sign-in/factors';
import { approvedStations, sessionHandlers, sites } from '#service/sign-in/flow';
import { accessTokens } from '#service/sign-in/sessions';
import { setupHandlers } from '#service/sign-in/setup';
import { dashboardHandlers, newArrivalsExport } from '#service/support/dashboard';
import { helpDeskHandlers } from '#service/support/help-desk';
import { selfServiceHandlers } from '#service/support/self-service';
import {
  deviceExports,
  deviceHandlers,
  deviceJobKinds,
  workstationsByPlatform,
} from '#service/sync/devices';
import {
  directoriesByRole,
  directoryAuthenticator,
  directoryExports,
  syncing,
} from '#service/sync/directories';
import { provisioningCourier, scimExports, scimHandlers, scimProtocol } from '#service/sync/scim';
import { attentionFor } from './attention.ts';
import { choresWith } from './chores.ts';
import { userExtensions, factorExtensions } from './people.ts';
import { factors, signInRules } from './sign-in.ts';

export { factors, userExtensions };
export { reactions } from './reactions.ts';
export { sealedColumns } from './sealed.ts';

const roleHolders = [peopleByRole, keysByRole, directoriesByRole];

/** A backup reads through a connection of its own, and so must know where the database is. */
export type LocatedRuntime = Runtime & { location: DatabaseLocation };

export function compose(runtime: LocatedRuntime): Application {
  const backups = backingUp({ location: runtime.location, migrations });
  const imports = importing(userExtensions);
  const syncs = syncing(factorExtensions);
  const ldap = ldapServing({ ...signInRules, deniedAmong });
  const operations = operating();
  const sessionTokens = accessTokens(signInRules);
  const exports = exporting([
    ...accountExports,
    roleExport(roleHolders),
    ...userExports(userExtensions),
    groupExport,
    stationExport,
    apiKeyExport(signInRules.decide),
    ...auditExports,
    ...messagingExports,
    ...tokenExports,
    alertExport,
    ...biometricExports,
    ...applicationExports,
    sessionExport,
    ...policyExports(factors),
    ...directoryExports,
    ...deviceExports,
    ...signInLogExports,
    delegationExport,
    ...scimExports,
    ...epcsExports,
    ...billingExports,
    newArrivalsExport,
  ]);
  const jobKinds = [
    exports.kind,
    ...imports.kinds,
    ...tokenJobKinds,
    ...rosterJobs.kinds,
    syncs.kind,
    ...deviceJobKinds,
    renewalJob,
    verifyJob,
    backups.kind,
  ];

  return {
    runtime,
    authenticators: [
      sessionTokens,
      switchTokens(runtime, sessionTokens),
      apiKeyAuthenticator(signInRules.decide),
      directoryAuthenticator,
      serviceAuthenticator([...deviceJobKinds, renewalJob, backups.kind]),
    ],
    knownCallers: [genuineApplications, approvedStations, sites],
    demandFeature,
    jobKinds,
    chores: choresWith(backups.chore),
    couriers: named({
      messages: deliverMessages,
      syncs: syncs.courier,
      provisioning: provisioningCourier(signInRules),
      billing: billingCourier(),
      server: operations.couriers,
    }),
    protocols: [
      scimProtocol(userExtensions),
      providerRoutes,
      oidcProtocol(signInRules),
      samlProtocol(signInRules),
      ldap.protocol,
      ...operations.protocols,
    ],
    handlers: [
      ...jobHandlers(jobKinds),
      exports.handler,
      ...companyHandlers,
      ...accountHandlers,
      ...brandingHandlers,
      ...roleHandlers(roleHolders),
      ...userHandlers(userExtensions),
      ...groupHandlers(userExtensions),
      ...stationHandlers,
      ...factorHandlers(factorExtensions),
      ...messagingHandlers,
      ...sessionHandlers(signInRules),
      ...apiKeyHandlers(signInRules.decide),
      ...badgeHandlers,
      ...badgeLayoutHandlers,
      ...auditHandlers,
      ...imports.handlers,
      ...tokenHandlers(factorExtensions),
      ...securityHandlers,
      ...biometricHandlers(factorExtensions),
      ...phoneHandlers(factorExtensions, signInRules),
      ...passkeyHandlers(signInRules),
      ...recoveryHandlers,
      ...linkHandlers(factors),
      ...selfServiceHandlers(signInRules),
      ...applicationHandlers(signInRules, signingCheck),
      ...ssoHandlers(signInRules),
      ...ldap.handlers,
      ...sessionReportHandlers,
      ...policyHandlers(signInRules),
      ...syncs.handlers,
      ...deviceHandlers(phoneRemover(signInRules)),
      ...signInLogHandlers,
      ...scimHandlers,
      ...helpDeskHandlers(signInRules),
      ...identityProviderHandlers(signInRules),
      ...notificationHandlers,
      ...delegationHandlers,
      ...launcherHandlers(signInRules),
      ...dashboardHandlers({
        attention: attentionFor(runtime.location, runtime.clockWatch),
        factors,
        mobileDevices: [phonesByPlatform],
        endpoints: [workstationsByPlatform],
      }),
      ...epcsHandlers(signInRules),
      ...billingHandlers,
      ...backups.handlers,
      ...setupHandlers(recoveryPhraseOf),
      ...operations.handlers,
    ],
  };
}
