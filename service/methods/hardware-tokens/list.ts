import { hardwareTokens, yubicoCodeLength, type Token } from '#contract/methods/hardware-tokens';
import { searchWords, type ParsedInputOf } from '#contract/platform/core';
import { findUser } from '#service/people/users';
import {
  countOf,
  handle,
  holdsWords,
  inRunsOf,
  matchesSearch,
  readTally,
  rowsOnPage,
  sumOf,
  type Tallied,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns, type Exportable } from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';
import { inStock, makeOf, presentTokens, tokensOf, type TokenRow } from './token.ts';

type Filter = Pick<ParsedInputOf<typeof hardwareTokens.list>, 'search' | 'state'>;

async function matchingTokens(context: ReadContext, { search = '', state }: Filter) {
  let query = state ? inStock(context).where('state', '=', state) : inStock(context);
  for (const word of searchWords(search)) {
    const holders = context.db
      .selectFrom('users')
      .select('id')
      .where(await matchesSearch(context, 'users', word));
    const tokens = context.db.selectFrom('hardwareTokens').select('id');
    const byHolder = tokens.where('userId', 'in', holders);
    query = query.where(
      'id',
      'in',
      tokens.where(holdsWords('hardwareTokens', word)).unionAll(byHolder),
    );
  }
  return { query };
}

const countInStock = (tally: Tallied[], wanted?: Token['state']): number =>
  sumOf(tally, ([state]) => (wanted ? state === wanted : state !== 'deleted'));

export const listHandlers: Handler[] = [
  handle(hardwareTokens.list, async ({ page, pageSize, ...filter }, context) => {
    const { query } = await matchingTokens(context, filter);
    const rows = await rowsOnPage(query.selectAll().orderBy('serialKey'), { page, pageSize });
    const isAll = page === 1 && rows.length < pageSize;
    const total = isAll
      ? rows.length
      : filter.search
        ? await countOf(query)
        : countInStock(await readTally(context, 'tokens'), filter.state);
    return { rows: await presentTokens(context, rows), total };
  }),

  handle(hardwareTokens.counts, async (_, context) => {
    const tally = await readTally(context, 'tokens');
    return {
      available: countInStock(tally, 'available'),
      assigned: countInStock(tally, 'assigned'),
      lost: countInStock(tally, 'lost'),
      withoutModel: countInStock(tally.filter(({ key: [, model] }) => !model)),
    };
  }),

  handle(hardwareTokens.ofUser, async ({ uniqueUserId }, context) => {
    const { id } = await findUser(context, uniqueUserId);
    const rows = await tokensOf(context, id).orderBy('serialKey').execute();
    return { rows: await presentTokens(context, rows) };
  }),

  handle(hardwareTokens.yubiKey, async (input, context) => {
    const typed = input.publicId.toLowerCase();
    const publicId = typed.length > yubicoCodeLength ? typed.slice(0, -yubicoCodeLength) : typed;
    const rows = await inStock(context)
      .selectAll()
      .where('publicId', '=', publicId)
      .limit(1)
      .execute();
    return { token: (await presentTokens(context, rows))[0] ?? null };
  }),
];

const columns: Columns<Token> = {
  'Serial number': (token) => token.serial,
  Type: (token) => token.type,
  Digits: (token) => token.digits,
  Period: (token) => token.period,
  'Public id': (token) => token.publicId,
  Manufacturer: (token) => token.manufacturer,
  Model: (token) => token.model,
  State: (token) => token.state,
  Active: (token) => (token.isActive ? 'yes' : 'no'),
  Holder: (token) => token.holder?.fullName ?? null,
  'User name': (token) => token.holder?.userName ?? null,
  'Last used': (token) => token.lastUsedAt,
  Added: (token) => token.addedAt,
};

export const tokenExports: Exportable[] = [
  exportable(hardwareTokens.list, 'hardware-tokens', async (context, filter) => {
    const { query } = await matchingTokens(context, filter);
    async function* rows(): AsyncIterable<SheetCell[][]> {
      for await (const run of inRunsOf(500, (last?: TokenRow) =>
        query
          .selectAll()
          .where('serialKey', '>', last?.serialKey ?? '')
          .orderBy('serialKey'),
      ))
        yield cellsOf(columns, await presentTokens(context, run));
    }
    return { columns: Object.keys(columns), total: await countOf(query), rows: rows() };
  }),
];

export async function stockedMakes(context: ReadContext): Promise<string[]> {
  const kinds = await inStock(context).select(['manufacturer', 'model']).distinct().execute();
  return [...new Set(kinds.flatMap((kind) => makeOf(kind) ?? []))].sort();
}
