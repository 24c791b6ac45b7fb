import { createPublicKey, verify } from 'node:crypto';
import { headers, refusal, stationProofText } from '../../contract/core/index.ts';
import type { Station } from '../../contract/stations/index.ts';
import { hashToken, minutes, type RequestFacts, type WriteContext } from '../core/index.ts';

export interface StationRow {
  id: string;
  /** Ed25519, as 32 bytes in base64url. */
  publicKey: string;
  name: string;
  status: Station['status'];
  registeredBy: string;
  registeredAt: number;
}

declare module '../core/database/tables.ts' {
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

/** The key that the request says it is signed with. Only `provenStationKey` shows that it is. */
export function claimedStationKey(request: RequestFacts | undefined): string | undefined {
  return request?.header(headers.stationKey);
}

/** Returns the key that signed this request, if any did. A signature works once. */
export async function provenStationKey({
  db,
  request,
  now,
}: WriteContext): Promise<string | undefined> {
  const publicKey = claimedStationKey(request);
  if (!request || !publicKey) return undefined;

  const time = request.header(headers.stationTime) ?? '';
  const nonce = request.header(headers.stationNonce) ?? '';
  const text = stationProofText({ path: request.path, time, nonce, body: request.rawBody });
  const isFresh = Math.abs(Number(time) - now) <= allowedClockSkew;
  const isSigned =
    request.rawBody !== '' &&
    isSignedBy(publicKey, text, request.header(headers.stationSignature) ?? '');
  if (!isFresh || !isSigned || !/^[\w-]{43}$/.test(publicKey)) throw refusal('stationProofInvalid');

  await db.deleteFrom('stationNonces').where('expiresAt', '<', now).execute();
  const unused = await db
    .insertInto('stationNonces')
    .values({ nonce: hashToken(publicKey + nonce), expiresAt: Number(time) + allowedClockSkew })
    .onConflict((conflict) => conflict.doNothing())
    .returning('nonce')
    .executeTakeFirst();
  if (!unused) throw refusal('stationProofInvalid');
  return publicKey;
}

export function stationWithKey(
  { db }: WriteContext,
  publicKey: string,
): Promise<StationRow | undefined> {
  return db
    .selectFrom('stations')
    .selectAll()
    .where('publicKey', '=', publicKey)
    .executeTakeFirst();
}

export async function requireApprovedStation(context: WriteContext): Promise<StationRow> {
  const publicKey = await provenStationKey(context);
  const station = publicKey ? await stationWithKey(context, publicKey) : undefined;
  if (station?.status !== 'approved') throw refusal('stationNotApproved');
  return station;
}
