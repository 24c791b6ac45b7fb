import type { AuditRecord } from '#contract/people/audit';
import type { NotificationKind } from '#contract/people/notifications';
import { paths, type AuditEvent, type Permission } from '#contract/platform/core';

/** A kind of audit record that people are told of. Nothing is stored for it but the record. */
export interface NotificationSource {
  kind: NotificationKind;
  event: AuditEvent;
  outcome?: 'failure';
  /** Who is told: the holders of a permission, the person whom the record is about, or their delegates. */
  to: Permission | 'subject' | 'delegates';
  /** People are not told of what they did themselves, unless it ends later than they began it. */
  tellsActor?: true;
  link: string | ((record: AuditRecord) => string);
}

const person = ({ subjectId }: AuditRecord): string => paths.person(subjectId ?? '');

const signInChanges: AuditEvent[] = [
  'factorSet',
  'factorRemoved',
  'passwordReset',
  'badgeEnrolled',
  'badgeReplaced',
  'badgeRemoved',
];

const toPrescriber = { to: 'subject', link: paths.ownPrescribing } as const;

export const notificationSources: NotificationSource[] = [
  { kind: 'accountLocked', event: 'accountLocked', to: 'users.lock', link: person },
  { kind: 'biometricPaused', event: 'biometricPaused', to: 'users.lock', link: person },
  { kind: 'fraudReported', event: 'fraudReported', to: 'security.view', link: paths.security },
  { kind: 'unlockRequested', event: 'unlockRequested', to: 'security.view', link: paths.security },
  { kind: 'alertRaised', event: 'alertRaised', to: 'security.view', link: paths.security },
  { kind: 'ownerRescued', event: 'ownerRescued', to: 'audit.view', link: person },
  { kind: 'badgeLost', event: 'badgeLost', to: 'badges.enrol', link: person },
  { kind: 'roleGiven', event: 'roleGiven', to: 'administrators.manage', link: person },
  { kind: 'roleEdited', event: 'roleEdited', to: 'roles.edit', link: paths.roles },
  { kind: 'apiKeyCreated', event: 'apiKeyCreated', to: 'apiKeys.view', link: paths.apiKeys },
  {
    kind: 'scimTokenCreated',
    event: 'scimTokenCreated',
    to: 'directories.manage',
    link: paths.scim,
  },
  { kind: 'settingsChanged', event: 'settingsChanged', to: 'settings.edit', link: paths.settings },
  { kind: 'tokenReused', event: 'tokenReused', outcome: 'failure', to: 'audit.view', link: person },
  {
    kind: 'stationRegistered',
    event: 'stationRegistered',
    to: 'stations.approve',
    link: paths.stations,
  },
  {
    kind: 'importEnded',
    event: 'importEnded',
    to: 'users.import',
    tellsActor: true,
    link: paths.importUsers,
  },
  {
    kind: 'auditBroken',
    event: 'auditVerified',
    outcome: 'failure',
    to: 'audit.view',
    link: paths.auditLog,
  },
  {
    kind: 'signingSuspended',
    event: 'signingSuspended',
    to: 'epcs.approve',
    link: paths.approvals,
  },
  {
    kind: 'epcsRulesProposed',
    event: 'epcsRulesProposed',
    to: 'epcs.approve',
    link: paths.epcsSetUp,
  },
  ...(['registrationExpiring', 'licenceExpiring'] as const).map((event): NotificationSource => ({
    kind: event,
    event,
    to: 'epcs.enrol',
    link: ({ subjectId }) => paths.prescriber(subjectId ?? ''),
  })),
  ...(['planEndsSoon', 'planOverdue', 'planExpired', 'planChanged', 'invoicePaid'] as const).map(
    (event) => ({ kind: event, event, to: 'billing.manage', link: paths.subscription }) as const,
  ),
  { kind: 'yourRegistrationExpiring', event: 'registrationExpiring', ...toPrescriber },
  { kind: 'yourLicenceExpiring', event: 'licenceExpiring', ...toPrescriber },
  { kind: 'yourSigningSuspended', event: 'signingSuspended', ...toPrescriber },
  { kind: 'yourSigningGranted', event: 'signingGranted', ...toPrescriber },
  { kind: 'yourDetailsChanged', event: 'userEdited', to: 'subject', link: paths.account },
  ...(['delegationAdded', 'delegationEdited'] as const).flatMap((event): NotificationSource[] => [
    { kind: 'yourApplicationsDelegated', event, to: 'subject', link: paths.ownDelegations },
    { kind: 'delegatedToYou', event, to: 'delegates', link: paths.ownDelegations },
  ]),
  ...signInChanges.map(
    (event) => ({ kind: 'yourSignInChanged', event, to: 'subject', link: paths.account }) as const,
  ),
];
