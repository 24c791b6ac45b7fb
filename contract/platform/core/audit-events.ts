import { accountEvents } from './areas/accounts.ts';
import { applicationEvents } from './areas/applications.ts';
import { backupEvents } from './areas/backups.ts';
import { billingEvents } from './areas/billing.ts';
import { biometricEvents } from './areas/biometrics.ts';
import { deskEvents } from './areas/desk.ts';
import { deviceEvents } from './areas/devices.ts';
import { epcsEvents } from './areas/epcs.ts';
import { directoryEvents } from './areas/directories.ts';
import { scimEvents } from './areas/scim.ts';
import { identityProviderEvents } from './areas/identity-providers.ts';
import { messagingEvents } from './areas/messaging.ts';
import { launcherEvents } from './areas/launcher.ts';
import { operationEvents } from './areas/operations.ts';
import { policyEvents } from './areas/policies.ts';
import { signInEvents } from './areas/sign-in.ts';
import { ssoEvents } from './areas/sso.ts';
import { tokenEvents } from './areas/tokens.ts';
import type { Topic } from './areas/tables.ts';

export { epcsEvents, type Topic };

/** These are drawn from the log itself, so every record touches them. */
export const logTopics: Topic[] = [
  'audit',
  'selfService',
  'signInLog',
  'sessionReport',
  'helpDesk',
  'security',
  'notifications',
  'dashboard',
  'evidence',
  'attendance',
  'devices',
];

/** Every kind of audit record. */
export const auditEvents = {
  ...deskEvents,
  ...accountEvents,
  ...signInEvents,
  ...messagingEvents,
  ...tokenEvents,
  ...applicationEvents,
  ...ssoEvents,
  ...policyEvents,
  ...launcherEvents,
  ...biometricEvents,
  ...billingEvents,
  ...directoryEvents,
  ...deviceEvents,
  ...scimEvents,
  ...identityProviderEvents,
  ...epcsEvents,
  ...backupEvents,
  ...operationEvents,
};

export type AuditEvent = keyof typeof auditEvents;

export function topicsOf(event: AuditEvent): Topic[] {
  return [...auditEvents[event].touches, ...logTopics];
}
