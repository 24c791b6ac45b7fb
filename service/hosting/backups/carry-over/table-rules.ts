// For each table: what a restore takes from the backup, and what from the database that it replaces.
// A restore takes back what was added or edited. It never gives back what was taken away.
import type { CarriedKind } from '#contract/hosting/backups';
import type { CompanyTables, InstallationTables } from '#service/platform/core';

type Tables = CompanyTables & InstallationTables;

export interface TableRule<Column extends string = string> {
  /**
   * - `backup`: its rows.
   * - `later`: those of the replaced database.
   * - `either`: the rows of both, for a table that is only ever added to.
   * - `both`: only the rows that both have.
   * - `none`: it is emptied, or is no part of a backup.
   */
  rows: 'backup' | 'later' | 'either' | 'both' | 'none';
  /** In a row that both have, these are as they later were. */
  laterColumns?: Column[];
  /** A row of the backup that has gone, or differs in one of these, is listed under that kind. */
  listed?: Partial<Record<CarriedKind, Column[]>>;
  /** It is evidence, so a person who was added later and has a row here is kept. */
  keepsPeople?: true;
}

const [backup, later, either, none] = [
  { rows: 'backup' },
  { rows: 'later' },
  { rows: 'either' },
  { rows: 'none' },
] as const;

export const tableRules: { [Table in keyof Tables]: TableRule<keyof Tables[Table] & string> } = {
  ...{ migrations: none, dataKeys: none, instances: none, rateCounts: none },

  // Nobody stays signed in, or half-way to anything, and no mailed link that was used works again.
  ...{ sessions: none, sessionTokens: none, switches: none, flows: none, prompts: none },
  ...{ signOns: none, oidcRecords: none, links: none, callerProofs: none, providerTrips: none },
  ...{ phoneEnrolments: none, passkeyCeremonies: none, biometricEnrolments: none },
  ...{ captureChallenges: none, lineDesks: none },

  companies: {
    rows: 'backup',
    laterColumns: [
      'status',
      'formerStatus',
      'deletedAt',
      'mspId',
      'customHost',
      'awaitedOwnerId',
      'allowsSignUp',
      'unreviewedSince',
    ],
  },
  ...{
    brandings: backup,
    mailTemplates: backup,
    badgeLayouts: backup,
    files: backup,
    fileParts: backup,
  },
  ...{
    clockMarks: later,
    backupSchedules: later,
    lastRestores: later,
    undoneRows: later,
    taskFailures: later,
  },
  jobs: { rows: 'both', laterColumns: ['state', 'failure', 'sealedReport'] },

  // people.ts has the rest.
  users: { rows: 'backup', laterColumns: ['status', 'lockedUntil', 'lockReason', 'duties'] },
  ...{ userAliases: backup, groups: backup, userRemovals: later, roles: later },
  groupMembers: { rows: 'both', listed: { memberships: [] } },

  knownSecrets: { rows: 'later', listed: { secrets: ['setAt', 'temporaryUntil'] } },
  badges: { rows: 'later', listed: { badges: ['userId', 'status', 'expiresAt'] } },
  hardwareTokens: { rows: 'later', listed: { factors: ['userId', 'state'], codes: ['counter'] } },
  phones: { rows: 'later', listed: { factors: [], codes: ['lastStep'] } },
  passkeys: { rows: 'later', listed: { factors: [] } },
  provenAddresses: { rows: 'later', listed: { factors: ['address'] } },
  identityLinks: { rows: 'later', listed: { factors: [] } },
  fallbackCodes: { rows: 'later', listed: { codes: [] } },
  biometricTemplates: { rows: 'later', listed: { templates: ['enrolledAt'] } },
  ...{ badgeForms: later, passkeyRefusals: later, rescues: later, factorHistory: later },
  ...{ wrongAnswers: later, failedTries: later, familiarPlaces: later, biometricMisses: later },
  ...{ storedCredentials: later, ownApplications: later, notificationMarks: later },

  apiKeys: {
    rows: 'backup',
    laterColumns: ['hash', 'ending', 'revokedAt', 'ownerId', 'alsoKnownTo', 'lastUsedAt'],
    listed: { apiKeys: ['revokedAt', 'hash'] },
  },
  stations: { rows: 'later', listed: { stations: ['status'] } },
  devices: {
    rows: 'backup',
    laterColumns: ['isActive', 'stationId', 'workstationGroupId', 'isAutoLogin'],
    listed: { devices: ['isActive', 'workstationGroupId', 'isAutoLogin'] },
  },
  deviceUsers: { rows: 'both' },
  ...{
    stationNonces: later,
    captureStations: later,
    deviceCommands: later,
    stationMessages: later,
  },
  ...{ workstationGroups: backup, workstations: backup },

  applications: {
    rows: 'backup',
    laterColumns: ['secretHash', 'secretEnding', 'secretSetAt', 'settings'],
    listed: { applications: ['secretHash', 'status'] },
  },
  applicationPeople: { rows: 'both', listed: { memberships: [] } },
  applicationGroups: { rows: 'both', listed: { applications: [] } },
  ...{ applicationCategories: backup, applicationIcons: backup, applicationSignIns: later },
  delegations: {
    rows: 'both',
    laterColumns: ['startsAt', 'endsAt'],
    listed: { delegations: ['startsAt', 'endsAt'] },
  },
  ...{ delegationApplications: { rows: 'both' }, delegationPeople: { rows: 'both' } },

  // The order of rules decides, so two lists cannot be merged.
  rulebooks: { rows: 'later', listed: { rules: ['rulebook'] } },
  accessRules: { rows: 'later', listed: { rules: ['settings'] } },
  ...{ countryFileParts: later, uses: later },

  // A secret belongs with the address that it is sent to, so each connection comes whole.
  scimTokens: { rows: 'later', listed: { connections: ['revokedAt'] } },
  ...{ messageProviders: later, identityProviders: later, domains: later, signingKeys: later },
  ...{ ldapEndpoints: later, sharedDesks: later, intuneConnections: later, provisioners: later },
  ...{ directories: later, userSources: later, provisioned: later },
  ...{
    directoryLinks: backup,
    directoryGroups: backup,
    directoryMemos: backup,
    scimGroups: backup,
  },
  directoryRuns: { rows: 'both', laterColumns: ['status', 'endedAt', 'summary', 'sealedDetails'] },
  scimUsers: { rows: 'backup', laterColumns: ['isRemoved'] },

  // Or one person could undo, by a restore, what it took two to do.
  signers: { rows: 'later', keepsPeople: true },
  prescribers: { rows: 'later', listed: { signing: ['grantedAt'] }, keepsPeople: true },
  ...{
    epcsSettings: later,
    approvalLists: later,
    suspensions: later,
    dailyAnalyses: later,
    lineSkips: later,
  },

  ...{ auditRecords: either, auditHeads: later, receipts: either, consentDocuments: later },
  consents: { rows: 'later', keepsPeople: true },
  attendance: { rows: 'later', keepsPeople: true },
  ...{ alerts: later, messages: later, scimLog: later },

  ...{
    invoices: either,
    invoiceEndings: either,
    charges: later,
    subscriptions: later,
    cards: later,
  },
  ...{ billingAddresses: later, priceLists: later, sellers: later, signUps: later },
};
