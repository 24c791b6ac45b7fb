// This folder is the one place where features meet, and where a higher one plugs into a lower one.
import { accountExports, accountHandlers, switchTokens } from '../accounts/index.ts';
import {
  apiKeyAuthenticator,
  apiKeyExport,
  apiKeyHandlers,
  keysByRole,
} from '../api-keys/index.ts';
import {
  applicationExports,
  applicationHandlers,
  genuineApplications,
} from '../applications/index.ts';
import { auditExports, auditHandlers, verifyJob } from '../audit/index.ts';
import { backingUp } from '../backups/index.ts';
import { badgeHandlers, badgeLayoutHandlers } from '../badges/index.ts';
import { billingCourier, billingExports, billingHandlers, renewalJob } from '../billing/index.ts';
import { biometricExports, biometricHandlers } from '../biometrics/index.ts';
import { brandingHandlers } from '../branding/index.ts';
import { companyHandlers } from '../companies/index.ts';
import {
  named,
  serviceAuthenticator,
  type Application,
  type DatabaseLocation,
  type Runtime,
} from '../core/index.ts';
import { dashboardHandlers, newArrivalsExport } from '../dashboard/index.ts';
import { delegationExport, delegationHandlers } from '../delegations/index.ts';
import {
  deviceExports,
  deviceHandlers,
  deviceJobKinds,
  workstationsByPlatform,
} from '../devices/index.ts';
import {
  directoriesByRole,
  directoryAuthenticator,
  directoryExports,
  syncing,
} from '../directories/index.ts';
import { epcsExports, epcsHandlers, rosterJobs, signingCheck } from '../epcs/index.ts';
import { exporting } from '../exports/index.ts';
import { factorHandlers } from '../factors/index.ts';
import { groupExport, groupHandlers } from '../groups/index.ts';
import { helpDeskHandlers } from '../help-desk/index.ts';
import { identityProviderHandlers, providerRoutes } from '../identity-providers/index.ts';
import { importing, userExports } from '../imports/index.ts';
import { jobHandlers } from '../jobs/index.ts';
import { launcherHandlers } from '../launcher/index.ts';
import { ldapServing } from '../ldap-endpoint/index.ts';
import { linkHandlers } from '../links/index.ts';
import { deliverMessages, messagingExports, messagingHandlers } from '../messaging/index.ts';
import { migrations } from '../migrations/index.ts';
import { notificationHandlers } from '../notifications/index.ts';
import { operating } from '../operations/index.ts';
import { passkeyHandlers } from '../passkeys/index.ts';
import { phoneHandlers, phoneRemover, phonesByPlatform } from '../phones/index.ts';
import { demandFeature } from '../plans/index.ts';
import { deniedAmong, policyExports, policyHandlers } from '../policies/index.ts';
import { recoveryHandlers } from '../recovery/index.ts';
import { roleExport, roleHandlers } from '../roles/index.ts';
import { provisioningCourier, scimExports, scimHandlers, scimProtocol } from '../scim/index.ts';
import { alertExport, securityHandlers } from '../security/index.ts';
import { selfServiceHandlers } from '../self-service/index.ts';
import { sessionExport, sessionReportHandlers } from '../session-report/index.ts';
import { accessTokens, approvedStations, sessionHandlers, sites } from '../sessions/index.ts';
import { setupHandlers } from '../setup/index.ts';
import { signInLogExports, signInLogHandlers } from '../sign-in-log/index.ts';
import { oidcProtocol, samlProtocol, ssoHandlers } from '../sso/index.ts';
import { stationExport, stationHandlers } from '../stations/index.ts';
import { tokenExports, tokenHandlers, tokenJobKinds } from '../tokens/index.ts';
import { peopleByRole, userHandlers } from '../users/index.ts';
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
      ...setupHandlers,
      ...operations.handlers,
    ],
  };
}
