import { accounts, signUp, switching } from './accounts/index.ts';
import { apiKeys } from './api-keys/index.ts';
import { audit } from './audit/index.ts';
import { backups } from './backups/index.ts';
import { badges } from './badges/index.ts';
import { billing, seller } from './billing/index.ts';
import { biometrics } from './biometrics/index.ts';
import { branding } from './branding/index.ts';
import { companies } from './companies/index.ts';
import type { Operation } from './core/index.ts';
import { dashboard } from './dashboard/index.ts';
import { delegations } from './delegations/index.ts';
import {
  agent,
  attendance,
  desktopAccess,
  deviceCommands,
  devices,
  intune,
  stationMessages,
  workstation,
} from './devices/index.ts';
import { directories } from './directories/index.ts';
import { approvals, enrolmentLine, epcs, evidence } from './epcs/index.ts';
import { tableExports } from './exports/index.ts';
import { factors } from './factors/index.ts';
import { groups } from './groups/index.ts';
import { helpDesk } from './help-desk/index.ts';
import { identityProviders } from './identity-providers/index.ts';
import { imports } from './imports/index.ts';
import { jobs } from './jobs/index.ts';
import { launcher } from './launcher/index.ts';
import { notifications } from './notifications/index.ts';
import { server } from './operations/index.ts';
import { roles } from './roles/index.ts';
import { sessions } from './sessions/index.ts';
import { setup } from './setup/index.ts';
import { messaging } from './messaging/index.ts';
import { tokens } from './tokens/index.ts';
import { applications, categories } from './applications/index.ts';
import { policies } from './policies/index.ts';
import { signInLog } from './sign-in-log/index.ts';
import { scim } from './scim/index.ts';
import { security } from './security/index.ts';
import { phones } from './phones/index.ts';
import { passkeys } from './passkeys/index.ts';
import { recovery } from './recovery/index.ts';
import { links } from './links/index.ts';
import { selfService } from './self-service/index.ts';
import { ldapEndpoint } from './ldap-endpoint/index.ts';
import { sessionReport } from './session-report/index.ts';
import { signOns, sso } from './sso/index.ts';
import { stations } from './stations/index.ts';
import { users } from './users/index.ts';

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
  tokens,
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
  security,
  biometrics,
  phones,
  passkeys,
  recovery,
  links,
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
  accounts,
  switching,
  signUp,
  backups,
  server,
].flatMap((feature) => Object.values<Operation>(feature));
