import { randomInt } from 'node:crypto';
import { badgeFromBits, frameWiegand } from '#contract/methods/badges';
import type { Sampler } from '#service/people/sample';
import { insertMany, orderedId } from '#service/platform/core';
import { claimOn, type Card } from './badge.ts';
import { rememberForms } from './look-alikes.ts';

const format = 'C1K48';
const [facilityBits, cardBits] = [22, 23n];

/** The facility is random, so that nobody can work out a sample person's badge and tap in as them. */
function inventedCard(number: number): Card {
  const data = (BigInt(randomInt(1, 2 ** facilityBits)) << cardBits) | BigInt(number);
  return { ...badgeFromBits(frameWiegand(format, data)), format, printedNumber: null };
}

/** One in ten is left without, so that there is someone to enrol. */
export const sampleBadges: Sampler = async (context, people) => {
  const badges = people
    .filter(({ number }) => number % 10 !== 9)
    .map(({ number, user }) => ({
      user,
      badgeId: orderedId(context.now),
      card: inventedCard(number),
    }));
  await insertMany(
    context,
    'badges',
    badges.map(({ user, badgeId, card }) => ({
      id: badgeId,
      userId: user.id,
      claim: claimOn(context, card),
      sealedCard: context.keyring.seal(JSON.stringify(card), badgeId),
      sourceType: 'Reader' as const,
      status: 'active' as const,
      enrolledAt: context.now,
      expiresAt: null,
    })),
  );
  await rememberForms(context, badges);
};
