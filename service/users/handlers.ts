import { users } from '../../contract/users/index.ts';
import { handle, matchesSearch, type Handler } from '../core/index.ts';
import { addUser, editUser } from './save-user.ts';
import { findUser, presentUser, userPresenter } from './user.ts';

const sortColumns = { name: 'sortKey', userName: 'userNameKey', createdAt: 'createdAt' } as const;

export const userHandlers: Handler[] = [
  handle(users.list, async ({ search, sort, descending, page, pageSize }, context) => {
    const matching = context.db
      .selectFrom('users')
      .where(await matchesSearch(context, 'users', search ?? ''));
    const direction = descending ? 'desc' : 'asc';
    const rows = await matching
      .selectAll()
      .orderBy(sortColumns[sort], direction)
      .orderBy('position', direction)
      .limit(pageSize)
      .offset((page - 1) * pageSize)
      .execute();
    const { total } = await matching
      .select((from) => from.fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow();
    return { rows: rows.map(await userPresenter(context)), total };
  }),

  handle(users.get, async ({ uniqueUserId }, context) =>
    presentUser(context, await findUser(context, uniqueUserId)),
  ),

  handle(users.add, async (fields, context) =>
    presentUser(context, await addUser(context, fields)),
  ),

  handle(users.edit, async ({ uniqueUserId, ...fields }, context) =>
    presentUser(context, await editUser(context, uniqueUserId, fields)),
  ),
];
