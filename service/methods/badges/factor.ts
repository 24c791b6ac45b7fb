import { badgeIdSchema, type BadgeId } from '#contract/methods/badges';
import { parseInput } from '#contract/platform/core';
import { requireApprovedStation } from '#service/people/stations';
import { findUser, subjectOf, type UserRow } from '#service/people/users';
import type { WriteContext } from '#service/platform/core';
import type { DeskFactor } from '#service/sign-in/factors';
import {
  badgesOf,
  badgeWithId,
  releaseBadge,
  badgeDetail,
  statusOf,
  type BadgeRow,
} from './badge.ts';
import { enrolBadge } from './enrol.ts';

function idFromAnswer(answer: string): BadgeId {
  const [identifier, bitCount] = answer.split(':');
  return parseInput(badgeIdSchema, {
    identifier,
    bitCount: bitCount === undefined ? undefined : Number(bitCount),
  });
}

export async function removeBadge(
  context: WriteContext,
  holder: UserRow,
  badge: BadgeRow,
): Promise<void> {
  await releaseBadge(context, badge, 'removed');
  context.audit({
    event: 'badgeRemoved',
    subject: subjectOf(holder),
    detail: badgeDetail(context, badge),
  });
}

export async function reportLost(
  context: WriteContext,
  holder: UserRow,
  badge: BadgeRow,
): Promise<void> {
  if (badge.status === 'lost') return;
  await context.db
    .updateTable('badges')
    .set({ status: 'lost' })
    .where('id', '=', badge.id)
    .execute();
  context.audit({
    event: 'badgeLost',
    subject: subjectOf(holder),
    detail: badgeDetail(context, badge),
  });
}

export const badgeFactor: DeskFactor = {
  permissions: { enrol: 'badges.enrol', remove: 'badges.remove' },

  async identify(context, answer) {
    const badge = await badgeWithId(context, idFromAnswer(answer));
    return badge && findUser(context, badge.userId);
  },

  enrol: (_, user, answer) =>
    Promise.resolve(async (context) => {
      await enrolBadge(context, {
        ...idFromAnswer(answer),
        uniqueUserId: user.id,
        sourceType: 'Reader',
      });
    }),

  marked: {
    mark: 'badge',
    // A loan ends with no change to its row.
    others: ({ db, now }) =>
      db
        .selectFrom('badges')
        .select('userId')
        .where('status', '=', 'active')
        .where('expiresAt', '>', now),
  },

  holders: ({ db, now }) =>
    db
      .selectFrom('badges')
      .select('userId')
      .where('status', '=', 'active')
      .where((badge) => badge('expiresAt', 'is', null).or('expiresAt', '>', now)),

  async challenge(context, user) {
    const statuses = await Promise.all(
      (await badgesOf(context, user.id)).map((badge) => statusOf(context, badge)),
    );
    return statuses.includes('active') ? { factor: 'badge', input: 'tap' } : null;
  },

  verify: (_, user, answer) =>
    Promise.resolve(async (context) => {
      // Anyone can send a number. It counts as a tap only when a known reader desk vouches for it.
      await requireApprovedStation(context);
      const badge = await badgeWithId(context, idFromAnswer(answer));
      if (!badge || badge.userId !== user?.id) return 'badgeUnknown';
      context.audit({
        event: 'badgePresented',
        subject: subjectOf(user),
        detail: badgeDetail(context, badge),
      });
      return (await statusOf(context, badge)) === 'active' ? null : 'badgeNotUsable';
    }),

  async remove(context, user) {
    for (const badge of await badgesOf(context, user.id)) await removeBadge(context, user, badge);
  },
};
