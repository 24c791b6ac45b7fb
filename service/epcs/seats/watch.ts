// Whoever can give a seat holder new factors could sign in their place.
import { message } from '#contract/platform/core';
import { factorName } from '#contract/sign-in/factors';
import { findUser } from '#service/people/users';
import type { Reaction, WriteContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { factorOf, isChangeOfOwnSecret } from '../factor-changes.ts';
import { tell } from '../notices.ts';
import { readEpcsSettings, seatsOf, stampOf } from '../settings.ts';
import {
  idsOf,
  isOwnSession,
  kindOf,
  readSigners,
  signerOf,
  signingFactorsOf,
  storeSigner,
} from './signer.ts';

/** The first holders are an owner's choice, so an owner can also give them their first way in. */
const isByOwner = ({ actor }: WriteContext): boolean => actor.permissions.includes('owners.manage');

export function followSeatFactors(factors: Factors): Reaction {
  return async (context, record) => {
    const { actor = context.actor, subject, event, detail } = record;
    const signer = await signerOf(context, subject?.id ?? null);
    if (!signer) return;
    const seat =
      seatsOf((await readEpcsSettings(context)).rules, signer.userId).join() || undefined;
    context.audit({
      event: 'seatFactorChanged',
      actor,
      subject,
      detail: { factor: factorOf(record), change: event, seat },
    });

    const factor = factorName.safeParse(factorOf(record)).data;
    const kind = factor && kindOf(factor);
    if (!kind || isChangeOfOwnSecret(context, record)) return;
    const held = await signingFactorsOf(context, factors, signer.userId);
    const kept = signer.counted.filter((id) => id !== factor && idsOf(held).includes(id));
    if (event === 'factorRemoved') return storeSigner(context, { ...signer, counted: kept });
    const isOnlyToken = held.filter((one) => kindOf(one.factor) === 'token').length === 1;
    if (kind === 'token' && signer.awaited.includes(kind) && isOnlyToken && !signer.change) return;

    const isFirstSecret =
      kind === 'knowledge' &&
      signer.awaited.includes(kind) &&
      (detail?.link === 'invitation' || isByOwner(context));
    const awaited = signer.awaited.filter((other) => other !== kind);
    if (isFirstSecret || (!detail?.link && (await isOwnSession(context, signer, held)))) {
      const counted = [...kept, ...idsOf(held.filter((one) => one.factor === factor))];
      return storeSigner(context, { ...signer, counted, awaited });
    }

    const change = { made: stampOf({ ...context, actor }), vouchers: [] };
    await storeSigner(context, {
      ...signer,
      counted: kept,
      awaited,
      change,
      version: signer.version + 1,
    });
    await tell(
      context,
      await findUser(context, signer.userId),
      message('epcsNotices', 'seatFactor', { by: actor.name }),
    );
  };
}

// Read once for a write, which may be an import of thousands. Its changes are all made by now.
const signerIds = new WeakMap<WriteContext, string[]>();

async function isSigner(context: WriteContext, userId = ''): Promise<boolean> {
  const ids = signerIds.get(context) ?? (await readSigners(context)).map((one) => one.userId);
  signerIds.set(context, ids);
  return ids.includes(userId);
}

/** A first factor is trusted for the way that it arrives, so that ends when anyone but an owner could divert it. */
export const endFirstFactorGrace: Reaction = async (context, { event, subject, changes }) => {
  if (isByOwner(context)) return;
  if (event === 'userEdited' && !(changes?.email && (await isSigner(context, subject?.id)))) return;
  for (const signer of await readSigners(
    context,
    event === 'userEdited' ? (subject?.id ?? '') : undefined,
  )) {
    // A directory can check a password that counts, and so only the token then tells the holder from another.
    const awaited = signer.awaited.filter((kind) => kind === 'token' && event !== 'directorySaved');
    if (awaited.length === signer.awaited.length) continue;
    const losesToken = signer.awaited.includes('token') && !awaited.includes('token');
    await storeSigner(context, {
      ...signer,
      awaited,
      change: signer.change ?? (losesToken ? { made: stampOf(context), vouchers: [] } : null),
    });
  }
};
