import type { ComponentType } from 'react';
import type { Operator } from '#contract/sign-in/sessions';
import type { PageRoute } from '#renderer/core';
import { applicationPages, callerKinds } from '#renderer/features/access/applications';
import { delegationsPage, ownDelegationsPage } from '#renderer/features/access/delegations';
import { identityProvidersPage, LinksCard } from '#renderer/features/access/identity-providers';
import {
  launcherKinds,
  launcherPage,
  launcherPages,
  rpaPages,
} from '#renderer/features/access/launcher';
import { ldapKind } from '#renderer/features/access/ldap-endpoint';
import { policyPages } from '#renderer/features/access/policies';
import { sessionReportPage } from '#renderer/features/access/session-report';
import { ActivityCard, signInLogPages } from '#renderer/features/access/sign-in-log';
import { signingKeysPage, ssoKinds } from '#renderer/features/access/sso';
import { epcsPages, PrescribingCard } from '#renderer/features/epcs';
import { BackupsTab, lastRestorePage } from '#renderer/features/hosting/backups';
import { billingPages } from '#renderer/features/hosting/billing';
import { customerPages } from '#renderer/features/hosting/customers';
import { BadgeLayoutsCard, BadgesCard, TapAnywhere } from '#renderer/features/methods/badges';
import { biometricPages, BiometricsCard } from '#renderer/features/methods/biometrics';
import { tokenPages, TokensCard } from '#renderer/features/methods/hardware-tokens';
import { invite } from '#renderer/features/methods/mailed-links';
import { lostPhone, SecondFactorsCard } from '#renderer/features/methods/phones';
import { readersPage } from '#renderer/features/methods/readers';
import { temporaryCode } from '#renderer/features/methods/recovery';
import { apiKeysPage, KeysAtRoleChange, listingKeys } from '#renderer/features/people/api-keys';
import { auditPage, HistoryCard } from '#renderer/features/people/audit';
import { addToGroup, groupPages, GroupsCard } from '#renderer/features/people/groups';
import { importPage } from '#renderer/features/people/imports';
import { messagingPages } from '#renderer/features/people/messaging';
import { rolePages } from '#renderer/features/people/roles';
import { stationsPage } from '#renderer/features/people/stations';
import { userActions, userPages } from '#renderer/features/people/users';
import { brandingPage } from '#renderer/features/platform/branding';
import { settingsPage } from '#renderer/features/platform/companies';
import { serverPages } from '#renderer/features/platform/server';
import { securityPage } from '#renderer/features/sign-in/alerts';
import { resetPassword, SecretsCard } from '#renderer/features/sign-in/factors';
import { changePasswordPage } from '#renderer/features/sign-in/flow';
import { accountPage, endSessions } from '#renderer/features/sign-in/sessions';
import { dashboardPage } from '#renderer/features/support/dashboard';
import { DiagnosisCard } from '#renderer/features/support/help-desk';
import { ownBadgePage, ownPages } from '#renderer/features/support/self-service';
import { AtWorkstation, devicePages } from '#renderer/features/sync/devices';
import { DirectoryCard, directoryPages } from '#renderer/features/sync/directories';
import { scimPages } from '#renderer/features/sync/scim';
import { shellPages } from './shell-pages.ts';

// The one place where the window's features meet.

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

/** These are about the person themself, and so are closed while they manage a customer. */
const personalPages = [...accountPages, ownBadgePage, ...launcherPages];

export const isClosedTo = ({ switchedFrom }: Operator, path: string): boolean =>
  !!switchedFrom && personalPages.some((page) => page.path === path);

export const pages: PageRoute[] = [
  dashboardPage,
  ...customerPages,
  ...userPages({
    main: [BadgesCard, DiagnosisCard, SecondFactorsCard, LinksCard, BiometricsCard],
    side: [DirectoryCard, SecretsCard, PrescribingCard, TokensCard, GroupsCard],
    below: [HistoryCard],
    actions: personActions,
    AtRoleChange: KeysAtRoleChange,
  }),
  importPage,
  ...groupPages,
  ...rolePages,
  readersPage,
  stationsPage,
  ...devicePages,
  ...messagingPages,
  ...tokenPages,
  ...biometricPages,
  ...epcsPages,
  ...applicationPages({
    cards: [ActivityCard],
    kinds: { ...callerKinds, ...ssoKinds, ldap: ldapKind, ...launcherKinds },
  }),
  signingKeysPage,
  sessionReportPage,
  ...policyPages,
  ...rpaPages,
  delegationsPage,
  ...directoryPages,
  identityProvidersPage,
  ...signInLogPages,
  ...scimPages,
  securityPage,
  auditPage,
  lastRestorePage,
  apiKeysPage,
  settingsPage({ cards: { badges: [BadgeLayoutsCard] }, BackupsTab }),
  brandingPage,
  ...billingPages,
  ...serverPages,
  ...personalPages,
  ...shellPages,
];

/** Present on every page. */
export const companions: ComponentType[] = [TapAnywhere, AtWorkstation];
