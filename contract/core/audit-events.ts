/** What a change touched. The event stream carries these, and consoles reload what they show of it. */
export type Topic =
  | 'companies'
  | 'branding'
  | 'roles'
  | 'users'
  | 'groups'
  | 'stations'
  | 'factors'
  | 'sessions'
  | 'apiKeys'
  | 'badges'
  | 'audit'
  | 'helpDesk'
  | 'notifications'
  | 'dashboard';

/** These are drawn from the log itself, so every record touches them. */
export const logTopics: Topic[] = ['audit', 'helpDesk', 'notifications', 'dashboard'];

const people = ['users', 'groups', 'roles', 'sessions'] as const;
const cards = ['badges', 'factors', 'users'] as const;

/** Every kind of audit record. Names and numbers are stored, so neither may ever change. */
export const auditEvents = {
  signIn: { type: 1, touches: ['sessions'] },
  identityConfirmed: { type: 2, touches: [] },
  userAdded: { type: 3, touches: people },
  userEdited: { type: 4, touches: people },

  companyCreated: { type: 301, touches: [] },
  settingsChanged: { type: 302, touches: ['companies', 'badges', 'sessions', 'branding'] },
  apiKeyCreated: { type: 303, touches: ['apiKeys', 'roles'] },
  accessRefused: { type: 304, touches: [] },
  sampleAdded: { type: 305, touches: people },
  apiKeyRevoked: { type: 306, touches: ['apiKeys', 'roles'] },
  brandingChanged: { type: 307, touches: ['branding'] },
  auditVerified: { type: 308, touches: [] },

  signOut: { type: 310, touches: ['sessions'] },
  tokenReused: { type: 311, touches: ['sessions'] },
  accountLocked: { type: 312, touches: people },
  accountUnlocked: { type: 313, touches: people },
  sessionExpired: { type: 314, touches: ['sessions'] },
  sessionsEnded: { type: 315, touches: ['sessions'] },

  enrolmentStarted: { type: 320, touches: [] },
  factorSet: { type: 321, touches: ['factors', 'users', 'sessions'] },
  factorRemoved: { type: 322, touches: cards },
  passwordReset: { type: 323, touches: ['factors', 'users', 'sessions'] },
  passwordChanged: { type: 324, touches: ['factors', 'sessions'] },

  stationRegistered: { type: 330, touches: ['stations'] },
  stationChanged: { type: 331, touches: ['stations'] },

  badgeEnrolled: { type: 340, touches: cards },
  badgeConfirmed: { type: 341, touches: cards },
  badgeTransferred: { type: 342, touches: cards },
  badgeReplaced: { type: 343, touches: cards },
  badgeLent: { type: 344, touches: cards },
  badgeLost: { type: 345, touches: cards },
  badgeRemoved: { type: 346, touches: cards },
  badgePresented: { type: 347, touches: [] },

  userActivated: { type: 350, touches: people },
  userDeactivated: { type: 351, touches: people },
  userDeleted: { type: 352, touches: people },
  userRestored: { type: 353, touches: people },
  userOffboarded: { type: 354, touches: [...people, ...cards] },
  userErased: { type: 355, touches: people },
  roleGiven: { type: 356, touches: people },

  groupAdded: { type: 360, touches: ['groups'] },
  groupEdited: { type: 361, touches: ['groups'] },
  groupDeleted: { type: 362, touches: ['groups'] },
  groupJoined: { type: 363, touches: ['groups'] },
  groupLeft: { type: 364, touches: ['groups'] },

  roleAdded: { type: 370, touches: ['roles'] },
  roleEdited: { type: 371, touches: [...people, 'apiKeys'] },
  roleDeleted: { type: 372, touches: ['roles'] },

  fileUploaded: { type: 380, touches: [] },
  importStarted: { type: 381, touches: [] },
  importEnded: { type: 382, touches: people },
  tableExported: { type: 383, touches: [] },
  jobCancelled: { type: 384, touches: [] },
} as const satisfies Record<string, { type: number; touches: readonly Topic[] }>;

export type AuditEvent = keyof typeof auditEvents;

export function topicsOf(event: AuditEvent): Topic[] {
  return [...auditEvents[event].touches, ...logTopics];
}
