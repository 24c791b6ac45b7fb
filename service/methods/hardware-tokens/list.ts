import { sql, type SqlBool } from 'kysely';
import { hardwareTokens, yubicoCodeLength, type Token } from '#contract/methods/hardware-tokens';
import { searchWords, type ParsedInputOf } from '#contract/platform/core';
import { findUser } from '#service/people/users';
import {
  countOf,
  handle,
  rowsOnPage,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns, type Exportable } from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';
import { inStock, makeOf, presentTokens, tokensOf } from './token.ts';

type Filter = Pick<ParsedInputOf<typeof hardwareTokens.list>, 'search' | 'state'>;

function matchingTokens(context: ReadContext, { search = '', state }: Filter) {
  let query = state ? inStock(context).where('state', '=', state) : inStock(context);
  for (const word of searchWords(search)) {
    const pattern = `%${word.replace(/[\\%_]/g, '\\$&')}%`;
    const holds = (column: string) => sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '\\'`;
    query = query.where((token) =>
      token.or([
        holds('hardwareTokens.searchText'),
        token.exists(
          token
            .selectFrom('users')
            .select('users.id')
            .whereRef('users.id', '=', 'hardwareTokens.userId')
            .where(holds('users.searchText')),
        ),
      ]),
    );
  }
  return query;
}

export const listHandlers: Handler[] = [
  handle(hardwareTokens.list, async ({ page, pageSize, ...filter }, context) => {
    const query = matchingTokens(context, filter);
    const rows = await rowsOnPage(query.selectAll().orderBy('serialKey'), { page, pageSize });
    return { rows: await presentTokens(context, rows), total: await countOf(query) };
  }),

  handle(hardwareTokens.counts, async (_, context) => {
    const count = (state: Token['state']) => countOf(matchingTokens(context, { state }));
    return {
      available: await count('available'),
      assigned: await count('assigned'),
      lost: await count('lost'),
      withoutModel: await countOf(matchingTokens(context, {}).where('model', 'is', null)),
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
    const query = matchingTokens(context, filter);
    const after = (serialKey: string) =>
      query
        .selectAll()
        .where('serialKey', '>', serialKey)
        .orderBy('serialKey')
        .limit(1000)
        .execute();
    async function* rows(): AsyncIterable<SheetCell[][]> {
      for (
        let page = await after('');
        page.length > 0;
        page = await after(page.at(-1)?.serialKey ?? '')
      )
        yield cellsOf(columns, await presentTokens(context, page));
    }
    return { columns: Object.keys(columns), total: await countOf(query), rows: rows() };
  }),
];

export async function stockedMakes(context: ReadContext): Promise<string[]> {
  const kinds = await inStock(context).select(['manufacturer', 'model']).distinct().execute();
  return [...new Set(kinds.flatMap((kind) => makeOf(kind) ?? []))].sort();
}
