import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { refusal } from '#contract/platform/core';
import { caselessKey, findUser, fullName } from '#service/people/users';
import {
  handle,
  insertMany,
  isAmong,
  orderedId,
  rowsWithIds,
  searchText,
  updateMany,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { checkToken, type NewToken } from './check-token.ts';
import { inStock, makeOf, presentToken, tokenSubject, type TokenRow } from './token.ts';

export const digestOf = ({ keyring, companyId }: ReadContext, { secret }: NewToken): string =>
  keyring.digest('lookup', `${companyId}/token/${secret}`);

/** What is on record under these serial numbers, deleted tokens included, by `serialKey`. */
export async function onRecord(
  context: ReadContext,
  serials: string[],
): Promise<Map<string, TokenRow>> {
  const rows = await context.db
    .selectFrom('hardwareTokens')
    .selectAll()
    .where(isAmong(context, 'serialKey', serials.map(caselessKey)))
    .execute();
  return new Map(rows.map((row) => [row.serialKey, row]));
}

/** `deleted` is what is left of an earlier token with this serial number. */
export function newTokenRow(context: ReadContext, token: NewToken, deleted?: TokenRow): TokenRow {
  const { secret, ...facts } = token;
  const id = deleted?.id ?? orderedId(context.now);
  const secretDigest = digestOf(context, token);
  const isRevived =
    deleted?.secretDigest === secretDigest &&
    deleted.type === token.type &&
    deleted.period === token.period;
  return {
    ...facts,
    id,
    serialKey: caselessKey(token.serial),
    counter: Math.max(token.counter, isRevived ? deleted.counter : 0),
    sealedSecret: context.keyring.seal(secret, id),
    secretDigest,
    state: 'available',
    userId: null,
    activatedAt: null,
    lastUsedAt: null,
    addedAt: context.now,
    searchText: searchText([token.serial, token.publicId, token.manufacturer, token.model]),
  };
}

export async function insertTokens(
  context: WriteContext,
  rows: TokenRow[],
  file?: string,
): Promise<void> {
  if (rows.length === 0) return;
  await context.db
    .deleteFrom('hardwareTokens')
    .where(
      isAmong(
        context,
        'serialKey',
        rows.map(({ serialKey }) => serialKey),
      ),
    )
    .where('state', '=', 'deleted')
    .execute();
  await insertMany(context, 'hardwareTokens', rows);
  for (const row of rows) {
    const detail = { tokenType: row.type.toUpperCase(), file };
    context.audit({ event: 'tokenAdded', subject: tokenSubject(row), detail });
  }
}

export async function setMake(
  context: WriteContext,
  tokens: TokenRow[],
  make: Pick<TokenRow, 'manufacturer' | 'model'>,
): Promise<void> {
  const textOf = ({ serial, publicId }: TokenRow) =>
    searchText([serial, publicId, make.manufacturer, make.model]);
  await updateMany(
    context,
    'hardwareTokens',
    'id',
    tokens.map((token) => [token.id, { ...make, searchText: textOf(token) }]),
  );
  for (const token of tokens)
    context.audit({
      event: 'tokenEdited',
      subject: tokenSubject(token),
      changes: { make: { before: makeOf(token), after: makeOf(make) } },
    });
}

const findTokens = (context: WriteContext, ids: string[]): Promise<TokenRow[]> =>
  rowsWithIds(context, inStock(context).selectAll(), ids, 'tokenNotFound');

export const stockHandlers: Handler[] = [
  handle(hardwareTokens.add, async ({ encoding, ...written }, context) => {
    const token = checkToken(written, encoding);
    const [earlier] = (await onRecord(context, [token.serial])).values();
    if (earlier && earlier.state !== 'deleted')
      throw refusal('serialTaken', { serial: earlier.serial }, 'serial');
    const row = newTokenRow(context, token, earlier);
    await insertTokens(context, [row]);
    return presentToken(context, row);
  }),

  handle(hardwareTokens.setModel, async ({ tokenIds, manufacturer, model }, context) => {
    const chosen = tokenIds
      ? await findTokens(context, tokenIds)
      : await inStock(context).selectAll().where('model', 'is', null).execute();
    await setMake(context, chosen, { manufacturer: manufacturer || null, model });
    return { changed: chosen.length };
  }),

  handle(hardwareTokens.delete, async ({ tokenIds }, context) => {
    const tokens = await findTokens(context, tokenIds);
    const held = tokens.find(({ state }) => state === 'assigned');
    if (held) {
      context.concerns(tokenSubject(held));
      const name = fullName(await findUser(context, held.userId ?? ''));
      throw refusal('tokenAssigned', { serial: held.serial, name });
    }
    await context.db
      .updateTable('hardwareTokens')
      .set({ state: 'deleted', sealedSecret: null, userId: null })
      .where(isAmong(context, 'id', tokenIds))
      .execute();
    for (const token of tokens) context.audit({ subject: tokenSubject(token) });
  }),
];
