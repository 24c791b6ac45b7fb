import type { Credential, LauncherEntry } from '#contract/access/launcher';
import type { UserHook } from '#service/people/users';
import {
  deleteWithoutTrace,
  sealedColumn,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import type { Target } from './target.ts';
import { newGuard, trustedBy, type Guard } from './withholding.ts';

/** Whose credentials they are, for what, and the one origin at which they may be given. */
export interface Slot {
  userId: string;
  targetId: string;
  origin: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `applicationId` repeats `targetId` for a company's application, so that its deletion cascades. */
    storedCredentials: Slot & Guard & { applicationId: string | null; sealed: string };
  }
}

/** The origin is sealed in, so that even an edited row opens nowhere else. */
const ownerOf = ({ userId, targetId, origin }: Slot): string =>
  `credential ${userId} ${targetId} ${origin}`;

function storedIn({ db }: ReadContext, { userId, targetId }: Slot) {
  return db
    .selectFrom('storedCredentials')
    .select(['origin', 'sealed', 'isWithheld', 'trustedFactors'])
    .where((row) => row.and({ userId, targetId }))
    .executeTakeFirst();
}

export async function credentialState(
  context: ReadContext,
  slot: Slot,
): Promise<LauncherEntry['credential']> {
  const stored = await storedIn(context, slot);
  if (!stored) return 'missing';
  if (stored.origin !== slot.origin) return 'moved';
  return stored.isWithheld && trustedBy(stored).length === 0 ? 'withheld' : 'saved';
}

export async function readCredential(
  context: ReadContext,
  slot: Slot,
): Promise<(Guard & { credential: Credential }) | null> {
  const stored = await storedIn(context, slot);
  if (stored?.origin !== slot.origin) return null;
  const credential = JSON.parse(context.keyring.open(stored.sealed, ownerOf(slot))) as Credential;
  return { ...stored, credential };
}

export function forgetCredential(context: WriteContext, targetId: string): Promise<void> {
  const theirs = context.db.deleteFrom('storedCredentials').where('userId', '=', context.actor.id);
  return deleteWithoutTrace(context, theirs.where('targetId', '=', targetId));
}

/** Only ever the caller's own. */
export async function storeCredential(
  context: WriteContext,
  factors: Factors,
  target: Target,
  origin: string,
  { userName, password }: Credential,
): Promise<void> {
  const slot = { userId: context.actor.id ?? '', targetId: target.id, origin };
  const sealed = context.keyring.seal(JSON.stringify({ userName, password }), ownerOf(slot));
  await forgetCredential(context, target.id);
  await context.db
    .insertInto('storedCredentials')
    .values({
      ...slot,
      ...(await newGuard(context, factors)),
      applicationId: target.row?.id ?? null,
      sealed,
    })
    .execute();
}

export const destroyVault: UserHook = async (context, { id }) => {
  for (const table of ['storedCredentials', 'ownApplications'] as const)
    await deleteWithoutTrace(context, context.db.deleteFrom(table).where('userId', '=', id));
};

export const sealedCredentials = sealedColumn(
  'storedCredentials',
  'sealed',
  ['userId', 'targetId'],
  ownerOf,
);
