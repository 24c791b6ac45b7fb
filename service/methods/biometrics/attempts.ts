// The cap on attempts. Each try gives a look-alike another chance, so there are few.
import type { BiometricKind } from '#contract/platform/capture';
import { refusal, type Refusal } from '#contract/platform/core';
import { subjectOf, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { isoTime, minutes, type ReadContext, type WriteContext } from '#service/platform/core';

interface MissesRow {
  userId: string;
  kind: BiometricKind;
  /** Since the last match. A pause does not clear them, so each miss after one brings another. */
  misses: number;
  pausedUntil: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    biometricMisses: MissesRow;
  }
}

function missesOf({ db }: ReadContext, user: UserRow, kind: BiometricKind) {
  return db
    .selectFrom('biometricMisses')
    .selectAll()
    .where('userId', '=', user.id)
    .where('kind', '=', kind)
    .executeTakeFirst();
}

export async function pauseEnd(
  context: ReadContext,
  user: UserRow,
  kind: BiometricKind,
): Promise<number | null> {
  const pausedUntil = (await missesOf(context, user, kind))?.pausedUntil ?? 0;
  return pausedUntil > context.now ? pausedUntil : null;
}

const paused = ({ now }: ReadContext, until: number): Refusal =>
  refusal('biometricPaused', { minutes: Math.ceil((until - now) / minutes(1)) });

export async function refuseIfPaused(
  context: ReadContext,
  user: UserRow,
  kind: BiometricKind,
): Promise<void> {
  const until = await pauseEnd(context, user, kind);
  if (until) throw paused(context, until);
}

/** Gives what the person is told. */
export async function countMiss(
  context: WriteContext,
  user: UserRow,
  kind: BiometricKind,
): Promise<Refusal> {
  const { lockoutFailures, lockoutMinutes, ...settings } = await readSettings(context);
  const biometricAttempts = Math.min(settings.biometricAttempts, lockoutFailures);
  const misses = ((await missesOf(context, user, kind))?.misses ?? 0) + 1;
  const pausedUntil = misses < biometricAttempts ? null : context.now + minutes(lockoutMinutes);
  await context.db
    .insertInto('biometricMisses')
    .values({ userId: user.id, kind, misses, pausedUntil })
    .onConflict((conflict) =>
      conflict.columns(['userId', 'kind']).doUpdateSet({ misses, pausedUntil }),
    )
    .execute();
  if (!pausedUntil) return refusal('notRecognised', { left: biometricAttempts - misses });

  context.audit({
    event: 'biometricPaused',
    subject: subjectOf(user),
    detail: { factor: kind, wrongTries: misses, until: isoTime(pausedUntil) },
  });
  return paused(context, pausedUntil);
}

export async function clearMisses(
  { db }: WriteContext,
  user: UserRow,
  kinds: readonly BiometricKind[],
): Promise<void> {
  await db
    .deleteFrom('biometricMisses')
    .where('userId', '=', user.id)
    .where('kind', 'in', kinds)
    .execute();
}
