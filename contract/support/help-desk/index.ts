import { auditRecordSchema } from '#contract/people/audit';
import { oneUser } from '#contract/people/users';
import { operations, z, type OutputOf } from '#contract/platform/core';

export const remedy = z.enum([
  'restore',
  'activate',
  'unlock',
  'resetPassword',
  'setPin',
  'enrolBadge',
  'approveStation',
  'enrolPhone',
  'temporaryCode',
  'reviewPolicy',
  'reviewAlerts',
  'reviewDirectory',
  'reviewSettings',
]);

export type Remedy = z.infer<typeof remedy>;

export const obstacle = z.enum([
  'deleted',
  'inactive',
  'locked',
  'temporaryExpired',
  'noWayIn',
  'badgeWithoutPin',
  'facePaused',
  'palmPaused',
  'policyDenied',
  'portalDisabled',
  'subscriptionExpired',
  'secondFactorMissing',
  'addressSlowed',
  'callsLimited',
  'directoryDown',
]);

export type Obstacle = z.infer<typeof obstacle>;

export const helpDesk = operations('helpDesk', {
  diagnose: {
    route: 'GET /api/getuserTransaction/{uniqueUserId}',
    summary: 'What keeps a person out now, and their recent sign-in attempts, with what mends each',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: z.object({
      obstacles: z.array(
        z.object({
          obstacle,
          remedy: remedy.nullable(),
          /** The rule, address, directory or paused factor concerned, in words. */
          about: z.string().optional(),
        }),
      ),
      attempts: z.array(
        z.object({
          /** The newest of a run of attempts that ended alike. */
          record: auditRecordSchema,
          times: z.int(),
          /** Null once it has been mended. */
          remedy: remedy.nullable(),
        }),
      ),
    }),
  },
});

export type Diagnosis = OutputOf<typeof helpDesk.diagnose>;
