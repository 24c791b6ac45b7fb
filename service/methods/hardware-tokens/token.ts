import type { Token, TokenType } from '#contract/methods/hardware-tokens';
import { refusal } from '#contract/platform/core';
import { fullName } from '#service/people/users';
import {
  isAmong,
  isoTime,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';

/** What a token's maker says of it, the secret apart. */
export interface TokenFacts {
  serial: string;
  type: TokenType;
  algorithm: string | null;
  digits: number | null;
  period: number | null;
  /** The first count, or time step, whose code has not been used or passed. It never goes back. */
  counter: number;
  /** In seconds. */
  drift: number;
  publicId: string | null;
  manufacturer: string | null;
  model: string | null;
}

export interface TokenRow extends TokenFacts {
  id: string;
  serialKey: string;
  /** In hex. A YubiKey's is its AES key and then its private id. Null once it is deleted. */
  sealedSecret: string | null;
  /** A deleted token leaves this and its counter, so that importing it again revives no old code. */
  secretDigest: string;
  state: Token['state'] | 'deleted';
  userId: string | null;
  /** Set only while it signs its holder in. */
  activatedAt: number | null;
  lastUsedAt: number | null;
  addedAt: number;
  searchText: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    hardwareTokens: TokenRow;
  }
}

export const factorOf = ({ type }: Pick<TokenRow, 'type'>) =>
  type === 'yubico' ? ('yubiKey' as const) : ('hardwareToken' as const);

export const makeOf = ({
  manufacturer,
  model,
}: Pick<TokenRow, 'manufacturer' | 'model'>): string | null =>
  [manufacturer, model].filter(Boolean).join(' ') || null;

export const tokenSubject = ({ id, serial }: TokenRow): Subject => ({
  id,
  name: `Token ${serial}`,
});

export const inStock = ({ db }: ReadContext) =>
  db.selectFrom('hardwareTokens').where('state', '!=', 'deleted');

export const tokensOf = ({ db }: Pick<ReadContext, 'db'>, userId: string) =>
  db
    .selectFrom('hardwareTokens')
    .selectAll()
    .where('userId', '=', userId)
    .where('state', '=', 'assigned');

export async function findToken(
  context: ReadContext,
  column: 'id' | 'serialKey',
  value: string,
): Promise<TokenRow> {
  return inStock(context)
    .selectAll()
    .where(column, '=', value)
    .executeTakeFirstOrThrow(() =>
      refusal('tokenNotFound', {}, column === 'id' ? undefined : 'serial'),
    );
}

export async function updateToken(
  { db }: WriteContext,
  token: TokenRow,
  columns: Partial<TokenRow>,
): Promise<TokenRow> {
  await db.updateTable('hardwareTokens').set(columns).where('id', '=', token.id).execute();
  return { ...token, ...columns };
}

export async function presentTokens(context: ReadContext, rows: TokenRow[]): Promise<Token[]> {
  const userIds = rows.flatMap(({ userId }) => userId ?? []);
  const people = await context.db
    .selectFrom('users')
    .select(['id', 'firstName', 'lastName', 'userName'])
    .where(isAmong(context, 'id', userIds))
    .execute();
  const holders = new Map(people.map((user) => [user.id, user]));

  return rows.map((row) => {
    const { serial, type, digits, period, drift, publicId, manufacturer, model } = row;
    const user = holders.get(row.userId ?? '');
    return {
      ...{ serial, type, digits, period, drift, publicId, manufacturer, model },
      tokenId: row.id,
      state: row.state as Token['state'],
      isActive: row.activatedAt !== null,
      holder: user
        ? { uniqueUserId: user.id, fullName: fullName(user), userName: user.userName }
        : null,
      lastUsedAt: isoTime(row.lastUsedAt),
      addedAt: isoTime(row.addedAt),
    };
  });
}

export async function presentToken(context: ReadContext, row: TokenRow): Promise<Token> {
  const [token] = await presentTokens(context, [row]);
  return token as Token;
}
