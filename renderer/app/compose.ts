import type { ComponentType } from 'react';
import type { Operator } from '../../contract/sessions/index.ts';
import type { PageRoute } from '../core/index.ts';
import { customerPages } from '../features/accounts/index.ts';
import { apiKeysPage, KeysAtRoleChange, listingKeys } from '../features/api-keys/index.ts';
import { auditPage, HistoryCard } from '../features/audit/index.ts';
import { BackupsTab, lastRestorePage } from '../features/backups/index.ts';
import { BadgeLayoutsCard, BadgesCard, TapAnywhere } from '../features/badges/index.ts';
import { billingPages } from '../features/billing/index.ts';
import { biometricPages, BiometricsCard } from '../features/biometrics/index.ts';
import { brandingPage } from '../features/branding/index.ts';
import { settingsPage } from '../features/companies/index.ts';
import { dashboardPage } from '../features/dashboard/index.ts';
import { delegationsPage, ownDelegationsPage } from '../features/delegations/index.ts';
import { AtWorkstation, devicePages } from '../features/devices/index.ts';
import { DirectoryCard, directoryPages } from '../features/directories/index.ts';
import { epcsPages, PrescribingCard } from '../features/epcs/index.ts';
import { resetPassword, SecretsCard } from '../features/factors/index.ts';
import { addToGroup, groupPages, GroupsCard } from '../features/groups/index.ts';
import { DiagnosisCard } from '../features/help-desk/index.ts';
import { identityProvidersPage, LinksCard } from '../features/identity-providers/index.ts';
import { importPage } from '../features/imports/index.ts';
import {
  launcherKinds,
  launcherPage,
  launcherPages,
  rpaPages,
} from '../features/launcher/index.ts';
import { invite } from '../features/links/index.ts';
import { serverPages } from '../features/operations/index.ts';
import { lostPhone, SecondFactorsCard } from '../features/phones/index.ts';
import { readersPage } from '../features/readers/index.ts';
import { temporaryCode } from '../features/recovery/index.ts';
import { rolePages } from '../features/roles/index.ts';
import { scimPages } from '../features/scim/index.ts';
import { securityPage } from '../features/security/index.ts';
import { ownBadgePage, ownPages } from '../features/self-service/index.ts';
import { accountPage, changePasswordPage, endSessions } from '../features/sessions/index.ts';
import { messagingPages } from '../features/messaging/index.ts';
import { tokenPages, TokensCard } from '../features/tokens/index.ts';
import { applicationPages, callerKinds } from '../features/applications/index.ts';
import { ldapKind } from '../features/ldap-endpoint/index.ts';
import { sessionReportPage } from '../features/session-report/index.ts';
import { signingKeysPage, ssoKinds } from '../features/sso/index.ts';
import { policyPages } from '../features/policies/index.ts';
import { ActivityCard, signInLogPages } from '../features/sign-in-log/index.ts';
import { stationsPage } from '../features/stations/index.ts';
import { userActions, userPages } from '../features/users/index.ts';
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
