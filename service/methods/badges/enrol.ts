import { randomUUID } from 'node:crypto';
import { isRandomUid, longestLoanDays, type badges } from '#contract/methods/badges';
import { userStatus } from '#contract/people/users';
import {
  invalidFields,
  message,
  refusal,
  type AuditEvent,
  type ParsedInputOf,
} from '#contract/platform/core';
import {
  findManagedUser,
  findUser,
  fullName,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { days, demandFreshFactor, isoTime, type WriteContext } from '#service/platform/core';
import {
  badgesOf,
  badgeWithId,
  cardOf,
  claimOn,
  findBadge,
  isExpired,
  isLoan,
  lastDigits,
  releaseBadge,
  badgeDetail,
  type BadgeRow,
  type Card,
} from './badge.ts';
import { demandCustomising } from './layouts.ts';
import { rememberForms } from './look-alikes.ts';

type Request = ParsedInputOf<typeof badges.enrol>;

function loanEnd({ now }: WriteContext, expiresAt: string): number {
  const end = Date.parse(expiresAt);
  if (end <= now || end > now + days(longestLoanDays)) {
    throw invalidFields({ expiresAt: message('fields', 'loanEnd', { days: longestLoanDays }) });
  }
  return end;
}

/** The typed badge that this tap confirms, or the badge that the new one replaces. */
async function findPredecessor(
  context: WriteContext,
  user: UserRow,
  request: Request,
): Promise<BadgeRow | undefined> {
  if (request.replaces) {
    const named = await findBadge(context, request.replaces);
    if (named.userId !== user.id) throw refusal('badgeNotFound');
    return named;
  }
  const same = await badgeWithId(context, request);
  const isTypedTwin =
    same?.userId === user.id && same.status === 'unconfirmed' && !isExpired(same, context.now);
  return isTypedTwin && request.sourceType === 'Reader' ? same : undefined;
}

/** Ends the claim that stands on this id, if the operator agreed to. Returns what the log must say of it. */
async function takeOver(
  context: WriteContext,
  user: UserRow,
  request: Request,
): Promise<{ from?: string; wasLost?: true }> {
  const existing = await badgeWithId(context, request);
  if (!existing) return {};
  const holder = await findUser(context, existing.userId);
  const record = { subject: subjectOf(holder), detail: badgeDetail(context, existing) };
  if (isExpired(existing, context.now)) {
    await releaseBadge(context, existing, 'removed');
    context.audit({
      ...record,
      event: 'badgeRemoved',
      detail: { ...record.detail, loanEnded: true },
    });
    return {};
  }

  const wasLost = existing.status === 'lost' || undefined;
  const details = { name: fullName(holder), uniqueUserId: holder.id, ...record.detail };
  if (holder.id === user.id && !wasLost) throw refusal('badgeAlreadyTheirs', details);
  if (request.transferFrom !== existing.id)
    throw refusal(wasLost ? 'badgeReportedLost' : 'badgeAssigned', details);

  await findManagedUser(context, holder.id, { evenDeleted: true });
  await releaseBadge(context, existing, 'transferred');
  if (holder.id === user.id) return { wasLost };
  context.audit({
    ...record,
    event: 'badgeTransferred',
    detail: { ...record.detail, to: subjectOf(user).name },
  });
  return { from: record.subject.name, wasLost };
}

/** A loan is the exception for a badge left at home, so it is counted apart from one's own. */
async function refuseIfAtLimit(
  context: WriteContext,
  user: UserRow,
  badge: BadgeRow,
): Promise<void> {
  if ((await readSettings(context)).allowMultipleAccessBadges) return;
  const held = await badgesOf(context, user.id);
  if (
    held.some(
      (other) =>
        other.status !== 'lost' &&
        !isExpired(other, context.now) &&
        isLoan(other) === isLoan(badge),
    )
  ) {
    throw refusal(isLoan(badge) ? 'loanLimit' : 'badgeLimit', { name: fullName(user) });
  }
}

function eventFor(what: {
  confirms: boolean;
  transfers: boolean;
  replaces: boolean;
  lends: boolean;
}): AuditEvent {
  if (what.transfers) return 'badgeTransferred';
  if (what.confirms) return 'badgeConfirmed';
  if (what.replaces) return 'badgeReplaced';
  return what.lends ? 'badgeLent' : 'badgeEnrolled';
}

export async function enrolBadge(context: WriteContext, request: Request): Promise<BadgeRow> {
  const user = await findManagedUser(context, request.uniqueUserId);
  if (user.status !== userStatus.active) throw refusal('userInactive', { name: fullName(user) });
  if (user.id === context.actor.id) demandFreshFactor(context);
  if (request.sourceType === 'Manual') await demandCustomising(context);
  if (isRandomUid(request)) throw refusal('badgeRandom', {}, 'identifier');

  const predecessor = await findPredecessor(context, user, request);
  const typed =
    predecessor?.status === 'unconfirmed' && request.sourceType === 'Reader'
      ? predecessor
      : undefined;
  if (typed) await context.db.deleteFrom('badges').where('id', '=', typed.id).execute();
  const takenOver = await takeOver(context, user, request);
  // A lost badge keeps its claim, so that it is recognised if it turns up.
  if (predecessor && !typed && predecessor.status !== 'lost')
    await releaseBadge(context, predecessor, 'replaced');

  const id = typed?.id ?? randomUUID();
  const card: Card = {
    identifier: request.identifier,
    bitCount: request.bitCount,
    format: request.format ?? null,
    printedNumber: request.printedNumber ?? (typed ? cardOf(context, typed).printedNumber : null),
  };
  const badge: BadgeRow = {
    id,
    userId: user.id,
    claim: claimOn(context, card),
    sealedCard: context.keyring.seal(JSON.stringify(card), id),
    sourceType: request.sourceType,
    status: request.sourceType === 'Reader' ? 'active' : 'unconfirmed',
    enrolledAt: context.now,
    expiresAt: request.expiresAt
      ? loanEnd(context, request.expiresAt)
      : (predecessor?.expiresAt ?? null),
  };
  if (!predecessor || predecessor.status === 'lost' || isLoan(predecessor) !== isLoan(badge))
    await refuseIfAtLimit(context, user, badge);
  await context.db.insertInto('badges').values(badge).execute();
  await rememberForms(context, [{ badgeId: id, card }]);

  context.audit({
    event: eventFor({
      confirms: !!typed,
      transfers: !!takenOver.from,
      replaces: !!predecessor,
      lends: isLoan(badge),
    }),
    subject: subjectOf(user),
    detail: {
      ...badgeDetail(context, badge),
      typed: badge.sourceType === 'Manual' || undefined,
      printed: card.printedNumber ? lastDigits(card.printedNumber) : undefined,
      ...takenOver,
      replaces: predecessor && !typed ? badgeDetail(context, predecessor).badge : undefined,
      until: isoTime(badge.expiresAt) ?? undefined,
    },
  });
  return badge;
}
