import {
  badgeNumber,
  bitsOf,
  type Badge,
  type BadgeId,
  type Holding,
  type WiegandFormat,
} from '#contract/methods/badges';
import { refusal } from '#contract/platform/core';
import { findUser, presentUser, userWithId } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  allRows,
  factorLookup,
  firstRow,
  isoTime,
  lookup,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

export interface BadgeRow {
  id: string;
  userId: string;
  /** A keyed digest of the company and the id. It is unique, and null once the badge is given up. */
  claim: string | null;
  /** The card, encrypted, since its id is all that a copy needs. */
  sealedCard: string;
  sourceType: Badge['sourceType'];
  status: Exclude<Badge['status'], 'paused' | 'expired'>;
  enrolledAt: number;
  expiresAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    badges: BadgeRow;
  }
}

export interface Card extends BadgeId {
  format: WiegandFormat | null;
  printedNumber: string | null;
}

export function cardOf({ keyring }: ReadContext, badge: BadgeRow): Card {
  return JSON.parse(keyring.open(badge.sealedCard, badge.id)) as Card;
}

/** Enough to tell a person's badges apart, and too little to copy one. */
export const lastDigits = (number: string): string => `…${number.slice(-4)}`;

/** How the audit log names a badge. */
export function badgeDetail(
  context: ReadContext,
  badge: BadgeRow,
): { badge: string; badgeId: string } {
  const card = cardOf(context, badge);
  return { badge: lastDigits(badgeNumber(card, card.format)), badgeId: badge.id };
}

export function claimOn({ keyring, companyId }: ReadContext, id: BadgeId): string {
  return keyring.digest('lookup', `badge/${companyId}/${bitsOf(id)}`);
}

const badgeWithClaim = lookup(
  (db, claim) => db.selectFrom('badges').selectAll().where('claim', '=', claim),
  firstRow,
);

export const badgeWithId = (context: ReadContext, id: BadgeId): Promise<BadgeRow | undefined> =>
  badgeWithClaim(context, claimOn(context, id));

export async function findBadge({ db }: ReadContext, badgeId: string): Promise<BadgeRow> {
  const badge = await db
    .selectFrom('badges')
    .selectAll()
    .where('id', '=', badgeId)
    .executeTakeFirstOrThrow(() => refusal('badgeNotFound'));
  if (badge.claim === null) throw refusal('badgeEnded');
  return badge;
}

/** The badges that still stand in a person's name, lost ones and ended loans among them. */
export const badgesOf = factorLookup(
  (db, userId) =>
    db
      .selectFrom('badges')
      .selectAll()
      .where('userId', '=', userId)
      .where('claim', 'is not', null)
      .orderBy('enrolledAt', 'desc')
      .orderBy('id'),
  allRows,
);

export const isLoan = (badge: Pick<BadgeRow, 'expiresAt'>): boolean => badge.expiresAt !== null;

export function isExpired(badge: BadgeRow, now: number): boolean {
  return badge.status !== 'lost' && badge.expiresAt !== null && badge.expiresAt <= now;
}

export async function statusOf(context: ReadContext, badge: BadgeRow): Promise<Badge['status']> {
  if (isExpired(badge, context.now)) return 'expired';
  if (badge.status !== 'active' || isLoan(badge)) return badge.status;

  const siblings = await badgesOf(context, badge.userId);
  const hasLoan = siblings.some(
    (other) => isLoan(other) && other.status === 'active' && !isExpired(other, context.now),
  );
  return hasLoan && !(await readSettings(context)).allowMultipleAccessBadges ? 'paused' : 'active';
}

export async function releaseBadge(
  { db }: WriteContext,
  badge: BadgeRow,
  status: 'replaced' | 'transferred' | 'removed',
): Promise<void> {
  await db.updateTable('badges').set({ status, claim: null }).where('id', '=', badge.id).execute();
}

export async function presentBadge(context: ReadContext, badge: BadgeRow): Promise<Badge> {
  const card = cardOf(context, badge);
  const number = badgeNumber(card, card.format);
  // The whole id is all that a copy needs, so only those who issue badges are shown it.
  const isShownWhole = context.actor.permissions.includes('badges.enrol');
  return {
    ...(isShownWhole ? { ...card, number } : { number: lastDigits(number), printedNumber: null }),
    badgeId: badge.id,
    uniqueUserId: badge.userId,
    sourceType: badge.sourceType,
    status: await statusOf(context, badge),
    enrolledAt: isoTime(badge.enrolledAt),
    expiresAt: isoTime(badge.expiresAt),
  };
}

export async function presentHolding(context: ReadContext, badge: BadgeRow): Promise<Holding> {
  context.lookups.expect(userWithId.of(badge.userId));
  return {
    badge: await presentBadge(context, badge),
    holder: await presentUser(context, await findUser(context, badge.userId)),
  };
}
