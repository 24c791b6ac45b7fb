import { createHash, createPublicKey, verify } from 'node:crypto';
import type { Station } from '#contract/people/stations';
import { headers, refusal, stationProofText } from '#contract/platform/core';
import {
  firstRow,
  hashToken,
  lookup,
  minutes,
  type ReadContext,
  type RequestFacts,
  type WriteContext,
} from '#service/platform/core';

export interface StationRow {
  id: string;
  /** Ed25519, as 32 bytes in base64url. */
  publicKey: string;
  name: string;
  platform: Station['platform'];
  status: Station['status'];
  registeredBy: string;
  registeredAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    stations: StationRow;
    stationNonces: { nonce: string; expiresAt: number };
  }
}

const allowedClockSkew = minutes(5);

function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  try {
    const key = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: publicKey },
    });
    return verify(null, Buffer.from(text), key, Buffer.from(signature, 'base64url'));
  } catch {
    return false;
  }
}

const signingKeys = new WeakMap<RequestFacts, string | null>();

/** The key that signed this request. It says where a call came from, and may be a replay. */
export function signingKey(request: RequestFacts | undefined): string | null {
  if (!request) return null;
  if (!signingKeys.has(request)) signingKeys.set(request, checkSignature(request));
  return signingKeys.get(request) ?? null;
}

function checkSignature(request: RequestFacts): string | null {
  const header = (name: string): string => request.header(name) ?? '';
  const publicKey = header(headers.stationKey);
  if (!request.rawBody || !/^[\w-]{43}$/.test(publicKey)) return null;
  const text = stationProofText({
    path: request.path,
    time: header(headers.stationTime),
    nonce: header(headers.stationNonce),
    body: request.rawBody,
  });
  return isSignedBy(publicKey, text, header(headers.stationSignature)) ? publicKey : null;
}

/** As `signingKey`, and made within the last few minutes. It may still be a replay. */
export function freshSigningKey(request: RequestFacts | undefined, now: number): string | null {
  const time = Number(request?.header(headers.stationTime));
  return Math.abs(time - now) <= allowedClockSkew ? signingKey(request) : null;
}

/** Says whether this is its first use. It is remembered for as long as a signature of that time is fresh. */
export async function spendNonce(
  { db }: WriteContext,
  nonce: string,
  signedAt: number,
): Promise<boolean> {
  const unused = await db
    .insertInto('stationNonces')
    .values({ nonce: hashToken(nonce), expiresAt: signedAt + allowedClockSkew })
    .onConflict((conflict) => conflict.doNothing())
    .returning('nonce')
    .executeTakeFirst();
  return unused !== undefined;
}

/** As `signingKey`, for where a right depends on it: the signature must be fresh, and works once. */
export async function provenStationKey(context: WriteContext): Promise<string | undefined> {
  const { request, now } = context;
  if (!request?.header(headers.stationKey)) return undefined;
  const publicKey = freshSigningKey(request, now);
  const time = Number(request.header(headers.stationTime));
  const nonce = request.header(headers.stationNonce) ?? '';
  if (!publicKey || !(await spendNonce(context, publicKey + nonce, time)))
    throw refusal('stationProofInvalid');
  return publicKey;
}

export const stationWithKey = lookup(
  (db, publicKey) => db.selectFrom('stations').selectAll().where('publicKey', '=', publicKey),
  firstRow,
);

export async function requireApprovedStation(context: WriteContext): Promise<StationRow> {
  const publicKey = await provenStationKey(context);
  const station = publicKey ? await stationWithKey(context, publicKey) : undefined;
  if (station?.status !== 'approved') throw refusal('stationNotApproved');
  return station;
}

export function fingerprintOf(publicKey: string): string {
  const digest = createHash('sha256').update(publicKey).digest('hex').toUpperCase();
  return digest.slice(0, 16).replace(/(.{4})(?!$)/g, '$1 ');
}

/** A console names itself, so the log adds enough of its key to tell two of one name apart. */
export async function describeStation(
  context: ReadContext,
  publicKey: string | null,
): Promise<string | undefined> {
  if (!publicKey) return undefined;
  const station = await stationWithKey(context, publicKey);
  return `${station?.name ?? 'New station'} (${fingerprintOf(publicKey).slice(0, 9)})`;
}
