import { message, operations, z } from '#contract/platform/core';

export const notificationKind = z.enum([
  'accountLocked',
  'badgeLost',
  'roleGiven',
  'roleEdited',
  'apiKeyCreated',
  'scimTokenCreated',
  'stationRegistered',
  'tokenReused',
  'settingsChanged',
  'importEnded',
  'auditBroken',
  'fraudReported',
  'alertRaised',
  'unlockRequested',
  'ownerRescued',
  'biometricPaused',
  'signingSuspended',
  'epcsRulesProposed',
  'registrationExpiring',
  'licenceExpiring',
  'planEndsSoon',
  'planOverdue',
  'planExpired',
  'planChanged',
  'invoicePaid',
  'yourRegistrationExpiring',
  'yourLicenceExpiring',
  'yourSigningSuspended',
  'yourSigningGranted',
  'yourSignInChanged',
  'yourDetailsChanged',
  'yourApplicationsDelegated',
  'delegatedToYou',
]);

export type NotificationKind = z.infer<typeof notificationKind>;

const names = z.object({ actor: z.string(), subject: z.string() });

export const notificationSchema = z.object({
  uniqueNotificationId: z.int(),
  kind: z.string(),
  names,
  /** Both are plain text. */
  notificationHeadline: z.string(),
  notificationContent: z.string(),
  /** A page of the console. */
  link: z.string(),
  isRead: z.boolean(),
  utcRecordDate: z.string(),
});

export type Notification = z.infer<typeof notificationSchema>;

export function notificationText(
  kind: NotificationKind,
  who: z.infer<typeof names>,
): Pick<Notification, 'notificationHeadline' | 'notificationContent'> {
  return {
    notificationHeadline: message('notificationHeadlines', kind, who),
    notificationContent: message('notificationContents', kind, who),
  };
}

export const notifications = operations('notifications', {
  list: {
    route: 'GET /api/GetNotifications',
    summary: 'The newest things of the past 30 days that the signed-in person should know of',
    access: { audience: 'person' },
    isPolled: true,
    output: z.object({ rows: z.array(notificationSchema), unread: z.int() }),
  },
  markRead: {
    route: 'POST /api/MarkNotificationsRead',
    summary: 'Mark one notification as read, and all that are older',
    access: { audience: 'person' },
    isUnloggedWrite: true,
    input: z.strictObject({ uniqueNotificationId: z.int().min(1) }),
  },
});
