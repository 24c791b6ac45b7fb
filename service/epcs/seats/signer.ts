// Which of a seat holder's factors are known to be in their own hands.
import type { Asked } from '#contract/epcs';
import { refusal } from '#contract/platform/core';
import { factorTraits, type FactorName } from '#contract/sign-in/factors';
import { findUser, subjectOf } from '#service/people/users';
import { upsert, type ReadContext, type WriteContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { provenInSession } from '#service/sign-in/sessions';
import { heldBy, showingWhoTheyAre, type Held } from '../held.ts';
import { areTwoPeople } from './second-person.ts';

export type Kind = 'knowledge' | 'token';

/** A seat holder, or someone who is proposed as one. */
export interface Signer {
  userId: string;
  /** By `deviceId`. */
  counted: string[];
  /** The kinds that they lacked when they were seated. The first of each needs no confirming. */
  awaited: Kind[];
  /** Set from when someone else touches their factors until that is confirmed. */
  change: Asked | null;
  version: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    signers: { userId: string; state: string };
  }
}

export const kindOf = (factor: FactorName): Kind | undefined =>
  (['knowledge', 'token'] as const).find((kind) => kind === factorTraits[factor].epcs);

export async function readSigners({ db }: ReadContext, userId?: string): Promise<Signer[]> {
  const all = db.selectFrom('signers').selectAll().orderBy('userId');
  const rows = await (userId === undefined ? all : all.where('userId', '=', userId)).execute();
  return rows.map((row) => ({ ...(JSON.parse(row.state) as Signer), userId: row.userId }));
}

export const signerOf = async (
  context: ReadContext,
  userId: string | null,
): Promise<Signer | undefined> => (await readSigners(context, userId ?? ''))[0];

export async function storeSigner(
  { db }: WriteContext,
  { userId, ...signer }: Signer,
): Promise<void> {
  const state = JSON.stringify(signer);
  await upsert(db, 'signers', ['userId'], { userId, state });
}

/** Those that a signature can be given with. */
export async function signingFactorsOf(
  context: ReadContext,
  factors: Factors,
  userId: string,
): Promise<Held[]> {
  const held = await heldBy(context, factors, await findUser(context, userId));
  return held.filter(({ factor }) => kindOf(factor));
}

export const idsOf = (held: Pick<Held, 'deviceId'>[]): string[] =>
  held.map(({ deviceId }) => deviceId);

/** Whoever seats them vouches for what they hold at that moment. */
export async function addSigner(
  context: WriteContext,
  factors: Factors,
  userId: string,
  { isFirst }: { isFirst: boolean },
): Promise<void> {
  const held = await signingFactorsOf(context, factors, userId);
  // A later holder's first password can be confirmed by the others.
  const kinds: Kind[] = isFirst ? ['knowledge', 'token'] : ['token'];
  const awaited = kinds.filter((kind) => held.every(({ factor }) => kindOf(factor) !== kind));
  await storeSigner(context, { userId, counted: idsOf(held), awaited, change: null, version: 1 });
}

const isFirstToken = ({ awaited }: Signer, factor: FactorName): boolean =>
  kindOf(factor) === 'token' && awaited.includes('token');

export async function unconfirmedOf(
  context: ReadContext,
  factors: Factors,
  signer: Signer,
): Promise<Held[]> {
  return (await signingFactorsOf(context, factors, signer.userId)).filter(
    ({ factor, deviceId }) => !signer.counted.includes(deviceId) && !isFirstToken(signer, factor),
  );
}

/** A first token counts from when it is given beside a password or a PIN that counts. */
export async function demandCountedFactors(
  context: WriteContext,
  used: { factor: FactorName; deviceId: string | undefined }[],
): Promise<void> {
  const signer = await signerOf(context, context.actor.id);
  if (!signer) return;
  const others = used.filter(({ factor, deviceId = factor }) => !signer.counted.includes(deviceId));
  if (others.some(({ factor }) => !isFirstToken(signer, factor)))
    throw refusal('seatFactorUnconfirmed');
  if (others.length === 0) return;
  const counted = [...signer.counted, ...others.flatMap(({ deviceId }) => deviceId ?? [])];
  await storeSigner(context, { ...signer, counted, awaited: [] });
}

/** Whether the caller's session can only be the seat holder's own. A session does not say which device opened it. */
export async function isOwnSession(
  context: ReadContext,
  signer: Signer | undefined,
  held: Held[],
): Promise<boolean> {
  if (!signer || signer.change || !context.actor.sessionId || context.actor.id !== signer.userId)
    return false;
  // Until their first token counts, a password is all that there is to know them by.
  const showing = signer.awaited.includes('token')
    ? held
    : await showingWhoTheyAre(context, await findUser(context, signer.userId), held);
  return (await provenInSession(context)).some(
    (given) =>
      !isFirstToken(signer, given) &&
      showing.some(({ factor, deviceId }) => factor === given && signer.counted.includes(deviceId)),
  );
}

export async function isSeatHolderThemself(
  context: ReadContext,
  factors: Factors,
): Promise<boolean> {
  const signer = await signerOf(context, context.actor.id);
  return (
    !!signer &&
    isOwnSession(context, signer, await signingFactorsOf(context, factors, signer.userId))
  );
}

export async function countAllFactors(
  context: WriteContext,
  factors: Factors,
  signer: Signer,
): Promise<void> {
  const added = await unconfirmedOf(context, factors, signer);
  const counted = [...signer.counted, ...idsOf(added)];
  await storeSigner(context, { ...signer, counted, change: null, version: signer.version + 1 });
  context.audit({
    event: 'seatFactorsConfirmed',
    subject: subjectOf(await findUser(context, signer.userId)),
    detail: {
      factors: added.map(({ factor }) => factor).join() || undefined,
      vouchers: signer.change?.vouchers.map(({ by }) => by).join(', '),
    },
  });
}

/** Stores who stands behind the change now, and says whether that confirmed it. */
export async function settleSigner(
  context: WriteContext,
  factors: Factors,
  signer: Signer,
  change: Asked,
): Promise<boolean> {
  const isByAnother = change.vouchers.some(({ byId }) => byId !== signer.userId);
  const isDone = isByAnother && (await areTwoPeople(context, change));
  await (isDone
    ? countAllFactors(context, factors, { ...signer, change })
    : storeSigner(context, { ...signer, change }));
  return isDone;
}
