import { badges } from '#contract/methods/badges';
import { userStatus } from '#contract/people/users';
import { findManagedUser, findUser } from '#service/people/users';
import { handle, type Handler } from '#service/platform/core';
import { badgesOf, badgeWithId, findBadge, presentBadge, presentHolding } from './badge.ts';
import { enrolBadge } from './enrol.ts';
import { removeBadge, reportLost } from './factor.ts';
import { findLookAlikes } from './look-alikes.ts';

export const badgeHandlers: Handler[] = [
  handle(badges.lookUp, async (id, context) => {
    const badge = await badgeWithId(context, id);
    if (!badge) return { user: null, match: null, lookAlikes: await findLookAlikes(context, id) };

    const match = await presentHolding(context, badge);
    const works = match.badge.status === 'active' || match.badge.status === 'unconfirmed';
    const identifies = works && match.holder.status !== userStatus.deleted;
    return { user: identifies ? match.holder : null, match, lookAlikes: [] };
  }),

  handle(badges.list, async ({ uniqueUserId }, context) => {
    const held = await badgesOf(context, (await findUser(context, uniqueUserId)).id);
    return { rows: await Promise.all(held.map((badge) => presentBadge(context, badge))) };
  }),

  handle(badges.enrol, async (request, context) => {
    const badge = await enrolBadge(context, request);
    return {
      ...(await presentBadge(context, badge)),
      lookAlikes: await findLookAlikes(context, request),
    };
  }),

  handle(badges.reportLost, async ({ badgeId }, context) => {
    const badge = await findBadge(context, badgeId);
    const holder = await findManagedUser(context, badge.userId, { evenDeleted: true });
    await reportLost(context, holder, badge);
    return presentBadge(context, { ...badge, status: 'lost' });
  }),

  handle(badges.remove, async ({ badgeIds }, context) => {
    const distinct = new Set(badgeIds);
    for (const badgeId of distinct) {
      const badge = await findBadge(context, badgeId);
      await removeBadge(
        context,
        await findManagedUser(context, badge.userId, { evenDeleted: true }),
        badge,
      );
    }
    return { removed: distinct.size };
  }),
];
