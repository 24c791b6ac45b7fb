import { delegations } from '#contract/access/delegations';
import type { Feature } from '#service/feature';
import { findUser, signedInUser } from '#service/people/users';
import { demand, handle, pageOf, type Handler } from '#service/platform/core';
import { dropOldDelegations } from './delegation.ts';
import { delegationsTo } from './in-force.ts';
import {
  delegableBy,
  delegationExport,
  findDelegates,
  listDelegations,
  presentAll,
} from './list.ts';
import { addDelegation, editDelegation, endDelegations } from './save.ts';

export { dropDelegationsOf } from './delegation.ts';
export { delegatorsOf, idsDelegatedTo, recordActingFor } from './in-force.ts';

const delegationHandlers: Handler[] = [
  handle(delegations.list, async (filter, context) =>
    pageOf(await listDelegations(context, filter), filter),
  ),

  handle(delegations.own, async (_, context) => {
    const user = await signedInUser(context);
    const given = context.db.selectFrom('delegations').where('userId', '=', user.id);
    const received = delegationsTo(context, user);
    return {
      given: await presentAll(context, await given.selectAll().execute()),
      received: await presentAll(context, await received.selectAll().execute()),
    };
  }),

  handle(delegations.applications, async ({ uniqueUserId }, context) => {
    const userId = uniqueUserId ?? context.actor.id ?? '';
    if (userId !== context.actor.id) demand(context, 'applications.view');
    const rows = await delegableBy(context, await findUser(context, userId));
    return { rows: rows.map(({ id, name }) => ({ applicationId: id, name })) };
  }),

  handle(delegations.findDelegates, async ({ search }, context) => ({
    rows: await findDelegates(context, search),
  })),

  handle(delegations.add, (input, context) => addDelegation(context, input)),

  handle(delegations.edit, (input, context) => editDelegation(context, input)),

  handle(delegations.delete, ({ uniqueDelegationList }, context) =>
    endDelegations(context, uniqueDelegationList),
  ),
];

export const delegationsFeature: Feature = {
  tables: {
    delegations: {
      rows: 'both',
      laterColumns: ['startsAt', 'endsAt'],
      listed: { delegations: ['startsAt', 'endsAt'] },
    },
    delegationApplications: 'both',
    delegationPeople: 'both',
  },
  personalTables: ['delegations', 'delegationPeople'],
  start: () => ({
    handlers: delegationHandlers,
    exports: [delegationExport],
    scheduledTasks: { oldDelegations: dropOldDelegations },
  }),
};
