import { Reader, type Response } from 'mmdb-lib';
import { refusal } from '#contract/platform/core';
import type { ReadContext } from '#service/platform/core';
import { bitsIn, textOfAddress, type Address } from './addresses.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    countryFileParts: { fileId: string; start: number; content: Buffer };
  }
}

export type CountryDatabase = Reader<Response>;

/** Makers share the file format, and not the layout of a record. */
interface CountryRecord {
  country?: string | { iso_code?: unknown };
  country_code?: unknown;
  registered_country?: { iso_code?: unknown };
}

function countryIn(record: unknown): string | null {
  const { country, country_code, registered_country } = (record ?? {}) as CountryRecord;
  const located = typeof country === 'object' ? country.iso_code : country;
  const code = [country_code, located, registered_country?.iso_code].find(
    (each): each is string => typeof each === 'string' && /^[a-z]{2}$/i.test(each),
  );
  return code?.toUpperCase() ?? null;
}

const mostBlocksSampled = 2000;

/** Walks the first blocks of the file, which also shows that its tree and its data can be read. */
function namesCountries(database: CountryDatabase, kind: Address['kind'], start: bigint): boolean {
  const bits = bitsIn[kind];
  let value = start;
  for (let block = 0; block < mostBlocksSampled && value >> BigInt(bits) === 0n; block += 1) {
    const [record, prefix] = database.getWithPrefixLength(textOfAddress(kind, value));
    if (countryIn(record)) return true;
    const hostBits = BigInt(bits - prefix);
    value = ((value >> hostBits) + 1n) << hostBits;
  }
  return false;
}

export function checkedDatabase(content: Buffer, file: string): CountryDatabase {
  let database: CountryDatabase;
  let isUseful: boolean;
  try {
    database = new Reader(content);
    const { searchTreeSize, ipVersion, buildEpoch } = database.metadata;
    // Sixteen zero bytes follow the tree. They are elsewhere in a file that has lost a piece.
    const separator = content.subarray(searchTreeSize, searchTreeSize + 16);
    if (!separator.equals(Buffer.alloc(16)) || Number.isNaN(buildEpoch.getTime()))
      throw new Error('The file is not whole.');
    isUseful =
      namesCountries(database, 'ipv4', 0n) ||
      (ipVersion === 6 && namesCountries(database, 'ipv6', 0x2000n << 112n));
  } catch {
    throw refusal('countryFileUnreadable', { file });
  }
  if (!isUseful) throw refusal('countryFileEmpty', { file });
  return database;
}

/** By company, and only once a country has been needed. */
const loaded = new Map<string, { fileId: string; database: CountryDatabase }>();

export function keepLoaded(companyId: string, fileId: string, database: CountryDatabase): void {
  loaded.set(companyId, { fileId, database });
}

export function unload(companyId: string): void {
  loaded.delete(companyId);
}

// Callers do not share a load that is under way: one inside a transaction would wait for one
// outside it, which waits for SQLite's only connection.
async function databaseOf(
  { db, companyId }: ReadContext,
  fileId: string,
): Promise<CountryDatabase> {
  const known = loaded.get(companyId);
  if (known?.fileId === fileId) return known.database;
  const parts = await db
    .selectFrom('countryFileParts')
    .select('content')
    .where('fileId', '=', fileId)
    .orderBy('start')
    .execute();
  const database = new Reader(Buffer.concat(parts.map(({ content }) => content)));
  keepLoaded(companyId, fileId, database);
  return database;
}

export async function countryOf(
  context: ReadContext,
  fileId: string,
  address: Address,
): Promise<string | null> {
  if (address.scope !== 'public') return null;
  const database = await databaseOf(context, fileId);
  // An IPv4 file would answer for the first 32 bits of an IPv6 address.
  if (address.kind === 'ipv6' && database.metadata.ipVersion === 4) return null;
  return countryIn(database.get(address.text));
}
