import type { DestructionReason } from '#contract/methods/biometrics';
import type { UserRow } from '#service/people/users';
import type { ReadContext, WriteContext } from '#service/platform/core';
import { consentDocument } from './consent-documents.ts';
import type { ConsentRow } from './records.ts';

export function consentInForce(
  { db }: ReadContext,
  user: UserRow,
): Promise<ConsentRow | undefined> {
  return db
    .selectFrom('consents')
    .selectAll()
    .where('userId', '=', user.id)
    .where('endedAt', 'is', null)
    .executeTakeFirst();
}

/** An older notice still covers what was enrolled under it, and nothing new. */
export async function hasSignedCurrentNotice(
  context: ReadContext,
  user: UserRow,
): Promise<boolean> {
  const consent = await consentInForce(context, user);
  return !!consent && consent.text === (await consentDocument(context, consent.language)).text;
}

export async function endConsent(
  { db, now }: WriteContext,
  user: UserRow,
  endedBecause: DestructionReason,
): Promise<void> {
  await db
    .updateTable('consents')
    .set({ endedAt: now, endedBecause })
    .where('userId', '=', user.id)
    .where('endedAt', 'is', null)
    .execute();
}
