import { oneUser, userSchema } from '#contract/people/users';
import { id, line, message, operations, time, z } from '#contract/platform/core';
import { hexOf, valueOf, type BadgeId } from './badge-id.ts';
import { customLayout } from './custom-layout.ts';
import { wiegandFormat } from './wiegand.ts';

export const longestLoanDays = 30;

const badgeIdFields = {
  identifier: z
    .base64({ error: message('fields', 'identifier'), abort: true })
    .refine((identifier) => /^(?!0+$).{6,64}$/.test(hexOf({ identifier })), {
      error: message('fields', 'identifier'),
      abort: true,
    }),
  bitCount: z.int().min(16).max(256).optional(),
};

const bitsFit = z.refine<BadgeId>(
  (badge) => badge.bitCount === undefined || valueOf(badge) >> BigInt(badge.bitCount) === 0n,
  {
    path: ['bitCount'],
    error: message('fields', 'bitCount'),
  },
);

export const badgeIdSchema = z.strictObject(badgeIdFields).check(bitsFit);

export const badgeSchema = z.object({
  badgeId: z.string(),
  uniqueUserId: z.string(),
  /** Left out, and `number` cut short, for a role that cannot enrol badges. */
  identifier: z.string().optional(),
  bitCount: z.int().optional(),
  number: z.string(),
  printedNumber: z.string().nullable(),
  sourceType: z.enum(['Reader', 'Manual']),
  /** `paused` is a person's own badge during a loan, where the company allows one badge each. */
  status: z.enum([
    'active',
    'unconfirmed',
    'paused',
    'expired',
    'lost',
    'replaced',
    'transferred',
    'removed',
  ]),
  enrolledAt: z.string(),
  /** Set on a loan. */
  expiresAt: z.string().nullable(),
});

export type Badge = z.infer<typeof badgeSchema>;

const holding = z.object({ badge: badgeSchema, holder: userSchema });

export type Holding = z.infer<typeof holding>;

export const badges = operations('badges', {
  lookUp: {
    route: 'POST /api/GetUserRFID',
    summary: 'Find whose badge this is',
    access: { audience: 'member', permission: 'users.view' },
    input: badgeIdSchema,
    output: z.object({
      /** Null for an unknown badge, and for one that is lost, paused, past its loan or a deleted person's. */
      user: userSchema.nullable(),
      match: holding.nullable(),
      lookAlikes: z.array(holding),
    }),
  },
  list: {
    route: 'POST /api/GetrfidCards',
    summary: "A person's badges, with the lost ones and the ended loans",
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: z.object({ rows: z.array(badgeSchema) }),
  },
  enrol: {
    route: 'POST /Identifier/EnrollIdentifier',
    summary: 'Give a badge to a person: enrol, confirm, replace, transfer or lend',
    access: { audience: 'member', permission: 'badges.enrol' },
    audit: 'badgeEnrolled',
    input: oneUser
      .extend({
        ...badgeIdFields,
        sourceType: badgeSchema.shape.sourceType,
        format: wiegandFormat.nullish(),
        printedNumber: line(64).optional(),
        /** Makes it a loan. */
        expiresAt: time.optional(),
        /** One of this person's badges. A typed one that is replaced by a tap is thereby confirmed. */
        replaces: id.optional(),
        /** The record of someone else's that the operator saw, and agreed to end. */
        transferFrom: id.optional(),
      })
      .check(bitsFit),
    output: badgeSchema.extend({ lookAlikes: z.array(holding) }),
  },
  layouts: {
    route: 'GET /api/GetBadgeLayouts',
    summary: "The company's own bit layouts. There are none while it does not allow them",
    access: { audience: 'member' },
    output: z.object({ rows: z.array(customLayout) }),
  },
  saveLayouts: {
    route: 'POST /api/SaveBadgeLayouts',
    summary: 'Replace that list. Readers and badges that use a layout keep it as it was',
    access: { audience: 'member', permission: 'settings.edit' },
    audit: 'settingsChanged',
    input: z.strictObject({ rows: z.array(customLayout).max(20) }),
    output: z.object({ rows: z.array(customLayout) }),
  },
  reportLost: {
    route: 'POST /Identifier/DeactivateIdentifier',
    summary: 'Report a badge lost. It stops working, and is recognised if it turns up',
    access: { audience: 'member', permission: 'badges.remove' },
    audit: 'badgeLost',
    input: z.strictObject({ badgeId: id }),
    output: badgeSchema,
  },
  remove: {
    route: 'POST /api/DeleteCards',
    summary: 'Remove badges, which frees them for others',
    access: { audience: 'member', permission: 'badges.remove' },
    audit: 'badgeRemoved',
    input: z.strictObject({ badgeIds: z.array(id).min(1).max(100) }),
    output: z.object({ removed: z.int() }),
  },
});
