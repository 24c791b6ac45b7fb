import { paths, type Permission, type PlanFeature } from '#contract/platform/core';

export const menuSections = {
  people: 101,
  desk: 102,
  company: 103,
  access: 104,
  reports: 105,
  epcs: 106,
  connections: 107,
  customers: 150,
};

export interface MenuEntry {
  id: number;
  /** Null for the top level. */
  section: keyof typeof menuSections | null;
  path: string;
  permission?: Permission;
  /** Administrators reach these from their user menu, and keep the side menu for their work. */
  isForEndUsers?: true;
  /** Shown only while this is true of the operator. */
  needs?: 'enableFaceVerify' | 'isPrescriber' | 'plan';
  /** Its page says so where the company's plan lacks this. */
  planFeature?: PlanFeature;
}

/** The side menu, in order. A person lands on the first entry that their role allows. */
export const menu = {
  dashboard: { id: 1, section: null, path: paths.dashboard, permission: 'dashboard.view' },
  users: { id: 2, section: 'people', path: paths.users, permission: 'users.view' },
  groups: { id: 3, section: 'people', path: paths.groups, permission: 'groups.view' },
  administrators: {
    id: 4,
    section: 'people',
    path: paths.administrators,
    permission: 'administrators.view',
  },
  roles: { id: 5, section: 'people', path: paths.roles, permission: 'roles.view' },
  readers: { id: 7, section: 'desk', path: paths.readers, permission: 'readers.configure' },
  stations: { id: 8, section: 'desk', path: paths.stations, permission: 'stations.view' },
  devices: { id: 34, section: 'desk', path: paths.devices, permission: 'devices.view' },
  tokens: { id: 13, section: 'desk', path: paths.tokens, permission: 'tokens.view' },
  biometrics: {
    id: 23,
    section: 'desk',
    path: paths.biometrics,
    permission: 'biometrics.view',
    planFeature: 'biometrics',
  },
  faceVerification: {
    id: 24,
    section: 'desk',
    path: paths.faceVerification,
    permission: 'biometrics.enrol',
    needs: 'enableFaceVerify',
  },
  line: { id: 25, section: 'epcs', path: paths.line, permission: 'epcs.enrol' },
  prescribers: {
    id: 26,
    section: 'epcs',
    path: paths.prescribers,
    permission: 'epcs.view',
    planFeature: 'epcs',
  },
  approvals: { id: 27, section: 'epcs', path: paths.approvals, permission: 'epcs.approve' },
  epcsEvidence: { id: 28, section: 'epcs', path: paths.epcsEvidence, permission: 'epcs.view' },
  epcsSetUp: {
    id: 29,
    section: 'epcs',
    path: paths.epcsSetUp,
    permission: 'epcs.approve',
    planFeature: 'epcs',
  },
  applications: {
    id: 14,
    section: 'access',
    path: paths.applications,
    permission: 'applications.view',
  },
  signingKeys: {
    id: 46,
    section: 'access',
    path: paths.signingKeys,
    permission: 'applications.view',
    planFeature: 'sso',
  },
  delegations: {
    id: 42,
    section: 'access',
    path: paths.delegations,
    permission: 'applications.view',
  },
  policies: { id: 15, section: 'access', path: paths.policies, permission: 'policies.view' },
  sessionReport: {
    id: 47,
    section: 'access',
    path: paths.sessionReport,
    permission: 'sessions.view',
  },
  desktopAccess: {
    id: 35,
    section: 'access',
    path: paths.desktopAccess,
    permission: 'devices.view',
    planFeature: 'desktopAccess',
  },
  security: { id: 16, section: 'access', path: paths.security, permission: 'security.view' },
  directories: {
    id: 31,
    section: 'connections',
    path: paths.directories,
    permission: 'directories.view',
    planFeature: 'directories',
  },
  scim: {
    id: 32,
    section: 'connections',
    path: paths.scim,
    permission: 'directories.view',
    planFeature: 'directories',
  },
  identityProviders: {
    id: 33,
    section: 'connections',
    path: paths.identityProviders,
    permission: 'policies.view',
    planFeature: 'sso',
  },
  signInLog: { id: 17, section: 'reports', path: paths.signInLog, permission: 'audit.view' },
  attendance: { id: 36, section: 'reports', path: paths.attendance, permission: 'audit.view' },
  communications: {
    id: 18,
    section: 'reports',
    path: paths.communications,
    permission: 'audit.view',
  },
  auditLog: { id: 9, section: 'reports', path: paths.auditLog, permission: 'audit.view' },
  apiKeys: { id: 10, section: 'company', path: paths.apiKeys, permission: 'apiKeys.view' },
  settings: { id: 11, section: 'company', path: paths.settings, permission: 'settings.view' },
  messaging: { id: 19, section: 'company', path: paths.messaging, permission: 'settings.view' },
  branding: {
    id: 12,
    section: 'company',
    path: paths.branding,
    permission: 'settings.view',
    planFeature: 'branding',
  },
  server: { id: 51, section: 'company', path: paths.server, permission: 'installation.manage' },
  subscription: {
    id: 48,
    section: 'company',
    path: paths.subscription,
    permission: 'billing.view',
    needs: 'plan',
  },
  accounts: { id: 50, section: 'customers', path: paths.accounts, permission: 'accounts.switch' },
  mspReport: { id: 45, section: 'customers', path: paths.mspReport, permission: 'accounts.manage' },
  seller: { id: 49, section: 'customers', path: paths.seller, permission: 'installation.manage' },
  launcher: { id: 40, section: null, path: paths.launcher, isForEndUsers: true },
  ownDelegations: { id: 41, section: null, path: paths.ownDelegations, isForEndUsers: true },
  ownPrescribing: { id: 30, section: null, path: paths.ownPrescribing, needs: 'isPrescriber' },
  account: { id: 6, section: null, path: paths.account },
  signInMethods: { id: 20, section: null, path: paths.signInMethods, isForEndUsers: true },
  ownSessions: { id: 21, section: null, path: paths.ownSessions, isForEndUsers: true },
  ownActivity: { id: 22, section: null, path: paths.ownActivity, isForEndUsers: true },
} satisfies Record<string, MenuEntry>;

export type MenuName = keyof typeof menu;

export function menuFor(
  held: readonly string[],
  facts: Partial<Record<NonNullable<MenuEntry['needs']>, unknown>> = {},
): (MenuEntry & { name: MenuName })[] {
  return (Object.entries(menu) as [MenuName, MenuEntry][])
    .filter(([, { permission }]) => !permission || held.includes(permission))
    .filter(([, { isForEndUsers }]) => !isForEndUsers || held.length === 0)
    .filter(([, { needs }]) => !needs || facts[needs])
    .map(([name, entry]) => ({ name, ...entry }));
}
