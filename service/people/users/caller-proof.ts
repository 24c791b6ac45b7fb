import { minutes, upsert, type ReadContext, type WriteContext } from '#service/platform/core';
import type { UserRow } from './user.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** A person has confirmed, on their own phone, that they are speaking to this operator. */
    callerProofs: { userId: string; operatorId: string; expiresAt: number };
  }
}

/** About as long as a call. */
const proofLasts = minutes(10);

export async function recordCallerProof(
  { db, now }: WriteContext,
  user: UserRow,
  operatorId: string,
): Promise<void> {
  const proof = { operatorId, expiresAt: now + proofLasts };
  await upsert(db, 'callerProofs', ['userId'], { userId: user.id, ...proof });
}

export async function isCallerProven(
  { db, actor, now }: ReadContext,
  user: UserRow,
): Promise<boolean> {
  const proof = await db
    .selectFrom('callerProofs')
    .selectAll()
    .where('userId', '=', user.id)
    .executeTakeFirst();
  return proof?.operatorId === actor.id && proof.expiresAt > now;
}
