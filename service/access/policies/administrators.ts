import { policies } from '#contract/access/policies';
import { userStatus } from '#contract/people/users';
import { heldFactors } from '#contract/sign-in/factors';
import {
  isNoneOf,
  onlyAdministrators,
  pageOfUsers,
  userPresenter,
  type UserQuery,
} from '#service/people/users';
import { countOf, handle, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { markedHolders, type Factors } from '#service/sign-in/factors';
import type { ChangeRulebook } from './change.ts';
import { readRulebook } from './rulebook.ts';

async function unprotected(context: ReadContext, factors: Factors): Promise<UserQuery> {
  const active = context.db.selectFrom('users').where('status', '=', userStatus.active);
  let query = await onlyAdministrators(context, active, { withDuties: true });
  for (const factor of heldFactors.map((name) => factors[name])) {
    if ((await factor.isAvailable?.(context)) ?? true)
      query = query.where((user) => isNoneOf(context, user, [markedHolders(factor)]));
  }
  return query;
}

export async function countUnprotectedAdministrators(
  context: ReadContext,
  factors: Factors,
): Promise<number> {
  return countOf(await unprotected(context, factors));
}

export function administratorHandlers(change: ChangeRulebook, factors: Factors): Handler[] {
  return [
    handle(policies.administrators, async (paging, context) => {
      const order = { sort: 'name', descending: false, ...paging } as const;
      const page = await pageOfUsers(context, await unprotected(context, factors), order);
      return { ...page, isDemanded: (await readRulebook(context)).demandsOfAdministrators };
    }),

    handle(policies.demandOfAdministrators, ({ isDemanded }, context) =>
      change(context, {
        parts: { demandsOfAdministrators: isDemanded },
        before: { secondFactorDemanded: !isDemanded },
        after: { secondFactorDemanded: isDemanded },
      }),
    ),
  ];
}

export function administratorExport(factors: Factors): Exportable {
  const read = async (context: ReadContext) => {
    const rows = await (
      await unprotected(context, factors)
    )
      .selectAll()
      .orderBy('sortKey')
      .execute();
    return rows.map(await userPresenter(context));
  };
  return shortExportable(policies.administrators, 'administrators-without-second-factor', read, {
    'User name': (user) => user.userName,
    Name: (user) => user.fullName,
    Role: (user) => user.roleName,
    Email: (user) => user.email,
  });
}
