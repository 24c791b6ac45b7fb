import { customers, signUp, switching } from './hosting/customers/index.ts';
import { apiKeys } from './people/api-keys/index.ts';
import { audit } from './people/audit/index.ts';
import { backups } from './hosting/backups/index.ts';
import { badges } from './methods/badges/index.ts';
import { billing, seller } from './hosting/billing/index.ts';
import { biometrics } from './methods/biometrics/index.ts';
import { branding } from './platform/branding/index.ts';
import { companies } from './platform/companies/index.ts';
import type { Operation } from './platform/core/index.ts';
import { dashboard } from './support/dashboard/index.ts';
import { delegations } from './access/delegations/index.ts';
import {
  agent,
  attendance,
  desktopAccess,
  deviceCommands,
  devices,
  intune,
  stationMessages,
  workstation,
} from './sync/devices/index.ts';
import { directories } from './sync/directories/index.ts';
import { approvals, enrolmentLine, epcs, evidence } from './epcs/index.ts';
import { tableExports } from './platform/exports/index.ts';
import { factors } from './sign-in/factors/index.ts';
import { groups } from './people/groups/index.ts';
import { helpDesk } from './support/help-desk/index.ts';
import { identityProviders } from './access/identity-providers/index.ts';
import { imports } from './people/imports/index.ts';
import { jobs } from './platform/jobs/index.ts';
import { launcher } from './access/launcher/index.ts';
import { notifications } from './people/notifications/index.ts';
import { server } from './platform/server/index.ts';
import { roles } from './people/roles/index.ts';
import { sessions } from './sign-in/sessions/index.ts';
import { setup } from './sign-in/setup/index.ts';
import { messaging } from './people/messaging/index.ts';
import { hardwareTokens } from './methods/hardware-tokens/index.ts';
import { applications, categories } from './access/applications/index.ts';
import { policies } from './access/policies/index.ts';
import { signInLog } from './access/sign-in-log/index.ts';
import { scim } from './sync/scim/index.ts';
import { alerts } from './sign-in/alerts/index.ts';
import { phones } from './methods/phones/index.ts';
import { passkeys } from './methods/passkeys/index.ts';
import { recovery } from './methods/recovery/index.ts';
import { mailedLinks } from './methods/mailed-links/index.ts';
import { selfService } from './support/self-service/index.ts';
import { ldapEndpoint } from './access/ldap-endpoint/index.ts';
import { sessionReport } from './access/session-report/index.ts';
import { signOns, sso } from './access/sso/index.ts';
import { stations } from './people/stations/index.ts';
import { users } from './people/users/index.ts';

/** Every operation that the service must serve, and that main may pass on. */
export const allOperations: Operation[] = [
  jobs,
  tableExports,
  companies,
  branding,
  roles,
  users,
  groups,
  stations,
  factors,
  sessions,
  apiKeys,
  badges,
  audit,
  imports,
  messaging,
  hardwareTokens,
  applications,
  categories,
  sso,
  signOns,
  ldapEndpoint,
  sessionReport,
  policies,
  directories,
  devices,
  desktopAccess,
  deviceCommands,
  agent,
  workstation,
  stationMessages,
  attendance,
  intune,
  signInLog,
  scim,
  alerts,
  biometrics,
  phones,
  passkeys,
  recovery,
  mailedLinks,
  selfService,
  delegations,
  launcher,
  helpDesk,
  identityProviders,
  epcs,
  enrolmentLine,
  approvals,
  evidence,
  billing,
  seller,
  notifications,
  dashboard,
  setup,
  customers,
  switching,
  signUp,
  backups,
  server,
].flatMap((feature) => Object.values<Operation>(feature));
