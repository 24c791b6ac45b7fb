// What each feature declares as plain data. Core reads this list, so a definition imports no code.
import applications from './access/applications/definition.ts';
import delegations from './access/delegations/definition.ts';
import identityProviders from './access/identity-providers/definition.ts';
import launcher from './access/launcher/definition.ts';
import ldapEndpoint from './access/ldap-endpoint/definition.ts';
import policies from './access/policies/definition.ts';
import sessionReport from './access/session-report/definition.ts';
import signInLog from './access/sign-in-log/definition.ts';
import sso from './access/sso/definition.ts';
import epcs from './epcs/definition.ts';
import backups from './hosting/backups/definition.ts';
import billing from './hosting/billing/definition.ts';
import customers from './hosting/customers/definition.ts';
import demo from './hosting/demo/definition.ts';
import desktop from './hosting/desktop/definition.ts';
import updates from './hosting/updates/definition.ts';
import badges from './methods/badges/definition.ts';
import biometrics from './methods/biometrics/definition.ts';
import hardwareTokens from './methods/hardware-tokens/definition.ts';
import mailedLinks from './methods/mailed-links/definition.ts';
import passkeys from './methods/passkeys/definition.ts';
import phones from './methods/phones/definition.ts';
import readers from './methods/readers/definition.ts';
import recovery from './methods/recovery/definition.ts';
import sentCodes from './methods/sent-codes/definition.ts';
import apiKeys from './people/api-keys/definition.ts';
import audit from './people/audit/definition.ts';
import groups from './people/groups/definition.ts';
import imports from './people/imports/definition.ts';
import messaging from './people/messaging/definition.ts';
import notifications from './people/notifications/definition.ts';
import roles from './people/roles/definition.ts';
import sample from './people/sample/definition.ts';
import stations from './people/stations/definition.ts';
import users from './people/users/definition.ts';
import branding from './platform/branding/definition.ts';
import capture from './platform/capture/definition.ts';
import companies from './platform/companies/definition.ts';
import core from './platform/core/definition.ts';
import tableExports from './platform/exports/definition.ts';
import jobs from './platform/jobs/definition.ts';
import plans from './platform/plans/definition.ts';
import server from './platform/server/definition.ts';
import sheets from './platform/sheets/definition.ts';
import alerts from './sign-in/alerts/definition.ts';
import decision from './sign-in/decision/definition.ts';
import factors from './sign-in/factors/definition.ts';
import flow from './sign-in/flow/definition.ts';
import sessions from './sign-in/sessions/definition.ts';
import setup from './sign-in/setup/definition.ts';
import dashboard from './support/dashboard/definition.ts';
import helpDesk from './support/help-desk/definition.ts';
import selfService from './support/self-service/definition.ts';
import devices from './sync/devices/definition.ts';
import directories from './sync/directories/definition.ts';
import scim from './sync/scim/definition.ts';

export const definitions = [
  ...[core, jobs, sheets, companies, tableExports, plans, branding, server, capture],
  ...[roles, users, groups, stations, messaging, apiKeys, audit, imports, sample, notifications],
  ...[factors, decision, sessions, flow, alerts, setup],
  ...[
    badges,
    readers,
    hardwareTokens,
    sentCodes,
    biometrics,
    phones,
    passkeys,
    recovery,
    mailedLinks,
  ],
  ...[
    applications,
    delegations,
    sso,
    ldapEndpoint,
    launcher,
    sessionReport,
    policies,
    identityProviders,
    signInLog,
  ],
  ...[directories, devices, scim],
  ...[selfService, helpDesk, dashboard],
  ...[epcs],
  ...[billing, backups, customers, updates, desktop, demo],
] as const;
