/** What a change touched. The event stream carries these, and consoles reload what they show of it. */
export type Topic =
  'companies' | 'users' | 'stations' | 'factors' | 'sessions' | 'badges' | 'audit';

/** Every kind of audit record. Names and numbers are stored, so neither may ever change. */
export const auditEvents = {
  signIn: { type: 1, touches: ['sessions'] },
  identityConfirmed: { type: 2, touches: [] },
  userAdded: { type: 3, touches: ['users'] },
  userEdited: { type: 4, touches: ['users', 'sessions'] },
  companyCreated: { type: 301, touches: [] },
  settingsChanged: { type: 302, touches: ['companies', 'badges'] },
  apiKeyCreated: { type: 303, touches: [] },
  accessRefused: { type: 304, touches: [] },
  sampleAdded: { type: 305, touches: ['users'] },
  signOut: { type: 310, touches: ['sessions'] },
  tokenReused: { type: 311, touches: ['sessions'] },
  accountLocked: { type: 312, touches: ['users'] },
  enrolmentStarted: { type: 320, touches: [] },
  factorSet: { type: 321, touches: ['factors', 'users', 'sessions'] },
  factorRemoved: { type: 322, touches: ['factors', 'badges', 'users'] },
  stationRegistered: { type: 330, touches: ['stations'] },
  stationChanged: { type: 331, touches: ['stations'] },
  badgeEnrolled: { type: 340, touches: ['badges', 'factors'] },
  badgeConfirmed: { type: 341, touches: ['badges', 'factors'] },
  badgeTransferred: { type: 342, touches: ['badges', 'factors'] },
  badgeReplaced: { type: 343, touches: ['badges', 'factors'] },
  badgeLent: { type: 344, touches: ['badges', 'factors'] },
  badgeLost: { type: 345, touches: ['badges', 'factors'] },
  badgePresented: { type: 347, touches: [] },
  badgeRemoved: { type: 346, touches: ['badges', 'factors'] },
} as const satisfies Record<string, { type: number; touches: readonly Topic[] }>;

export type AuditEvent = keyof typeof auditEvents;

export function topicsOf(event: AuditEvent): Topic[] {
  return [...auditEvents[event].touches, 'audit'];
}
