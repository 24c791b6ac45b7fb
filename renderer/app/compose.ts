import type { Operator } from '#contract/sign-in/sessions';
import type { ConsoleFeature, PageRoute } from '#renderer/core';
import { applicationsFeature, callerKinds } from '#renderer/features/access/applications';
import { delegationsFeature, ownDelegationsPage } from '#renderer/features/access/delegations';
import { identityProvidersFeature, LinksCard } from '#renderer/features/access/identity-providers';
import { launcherFeature, launcherKinds, launcherPage } from '#renderer/features/access/launcher';
import { ldapKind } from '#renderer/features/access/ldap-endpoint';
import { policiesFeature } from '#renderer/features/access/policies';
import { sessionReportFeature } from '#renderer/features/access/session-report';
import { ActivityCard, signInLogFeature } from '#renderer/features/access/sign-in-log';
import { ssoFeature, ssoKinds } from '#renderer/features/access/sso';
import { epcsFeature, PrescribingCard } from '#renderer/features/epcs';
import { backupsFeature, BackupsTab } from '#renderer/features/hosting/backups';
import { billingFeature } from '#renderer/features/hosting/billing';
import { customersFeature } from '#renderer/features/hosting/customers';
import { updatesFeature } from '#renderer/features/hosting/updates';
import { BadgeLayoutsCard, BadgesCard, badgesFeature } from '#renderer/features/methods/badges';
import { BiometricsCard, biometricsFeature } from '#renderer/features/methods/biometrics';
import { hardwareTokensFeature, TokensCard } from '#renderer/features/methods/hardware-tokens';
import { invite } from '#renderer/features/methods/mailed-links';
import { lostPhone, SecondFactorsCard } from '#renderer/features/methods/phones';
import { readersFeature } from '#renderer/features/methods/readers';
import { temporaryCode } from '#renderer/features/methods/recovery';
import { apiKeysFeature, KeysAtRoleChange, listingKeys } from '#renderer/features/people/api-keys';
import { auditFeature, HistoryCard } from '#renderer/features/people/audit';
import { addToGroup, GroupsCard, groupsFeature } from '#renderer/features/people/groups';
import { importsFeature } from '#renderer/features/people/imports';
import { messagingFeature } from '#renderer/features/people/messaging';
import { rolesFeature } from '#renderer/features/people/roles';
import { stationsFeature } from '#renderer/features/people/stations';
import { userActions, usersFeature } from '#renderer/features/people/users';
import { brandingFeature } from '#renderer/features/platform/branding';
import { companiesFeature } from '#renderer/features/platform/companies';
import { serverFeature } from '#renderer/features/platform/server';
import { alertsFeature } from '#renderer/features/sign-in/alerts';
import { resetPassword, SecretsCard } from '#renderer/features/sign-in/factors';
import { changePasswordPage, flowFeature } from '#renderer/features/sign-in/flow';
import { accountPage, endSessions, sessionsFeature } from '#renderer/features/sign-in/sessions';
import { dashboardFeature } from '#renderer/features/support/dashboard';
import { DiagnosisCard } from '#renderer/features/support/help-desk';
import { ownPages, selfServiceFeature } from '#renderer/features/support/self-service';
import { devicesFeature } from '#renderer/features/sync/devices';
import { directoriesFeature, DirectoryCard } from '#renderer/features/sync/directories';
import { scimFeature } from '#renderer/features/sync/scim';
import { shellPages } from './shell-pages.ts';

// The console's features, and the order of what they add to each other's screens.

const { unlock, activate, restore, giveRole, lock, deactivate, offboard, remove } = userActions;

export const personActions = [
  unlock,
  activate,
  restore,
  resetPassword,
  temporaryCode,
  lostPhone,
  invite,
  addToGroup,
  listingKeys(giveRole, 'limit'),
  endSessions,
  listingKeys(lock, 'stop'),
  listingKeys(deactivate, 'stop'),
  listingKeys(offboard, 'revoke'),
  listingKeys(remove, 'stop'),
];

/** What the user menu leads to. */
export const accountPages = [
  launcherPage,
  ownDelegationsPage,
  accountPage,
  changePasswordPage,
  ...ownPages,
];

const features: ConsoleFeature[] = [
  dashboardFeature,
  customersFeature,
  usersFeature({
    main: [BadgesCard, DiagnosisCard, SecondFactorsCard, LinksCard, BiometricsCard],
    side: [DirectoryCard, SecretsCard, PrescribingCard, TokensCard, GroupsCard],
    below: [HistoryCard],
    actions: personActions,
    AtRoleChange: KeysAtRoleChange,
  }),
  importsFeature,
  groupsFeature,
  rolesFeature,
  badgesFeature,
  readersFeature,
  stationsFeature,
  devicesFeature,
  messagingFeature,
  hardwareTokensFeature,
  biometricsFeature,
  epcsFeature,
  applicationsFeature({
    cards: [ActivityCard],
    kinds: { ...callerKinds, ...ssoKinds, ldap: ldapKind, ...launcherKinds },
  }),
  ssoFeature,
  sessionReportFeature,
  policiesFeature,
  directoriesFeature,
  identityProvidersFeature,
  signInLogFeature,
  scimFeature,
  alertsFeature,
  auditFeature,
  backupsFeature,
  apiKeysFeature,
  companiesFeature({ cards: { badges: [BadgeLayoutsCard] }, BackupsTab }),
  brandingFeature,
  billingFeature,
  serverFeature,
  launcherFeature,
  delegationsFeature,
  sessionsFeature,
  flowFeature,
  selfServiceFeature,
  updatesFeature,
];

const personalPages = features.flatMap((feature) => feature.personalPages ?? []);

export const isClosedTo = ({ switchedFrom }: Operator, path: string): boolean =>
  !!switchedFrom && personalPages.some((page) => page.path === path);

export const pages = [
  ...features.flatMap((feature) => feature.pages ?? []),
  ...personalPages,
  ...shellPages,
];

export const companions = features.flatMap((feature) => feature.companions ?? []);

export const parentOf = (page: PageRoute | undefined): PageRoute | undefined =>
  pages.find(({ path }) => path === page?.parent);

export const helpFor = (page: PageRoute | undefined): string | undefined =>
  page && (page.help ?? helpFor(parentOf(page)));
