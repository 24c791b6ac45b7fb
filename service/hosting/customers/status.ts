// Activating, deactivating, deleting and restoring a company. `refuseIfShutOut` keeps the door shut.
import { customers } from '#contract/hosting/customers';
import { restoreDays, userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { keysFor } from '#service/access/sso';
import { caselessKey, presentPeople } from '#service/people/users';
import { subjectOfCompany, readCompany, type CompanyRow } from '#service/platform/companies';
import {
  countOf,
  days,
  handle,
  handleInParts,
  inSets,
  isAmong,
  type Handler,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import { findCustomer, refuseIfDeleted, updateCompany, withCustomer } from './customer.ts';
import { endSwitchesInto } from './switching.ts';

export function restorableUntil({ deletedAt }: CompanyRow, now: number): number | null {
  const end = deletedAt === null ? 0 : deletedAt + days(restoreDays);
  return end > now ? end : null;
}

/** Or opening the company again would bring these back to life. */
async function endEverythingUnderWay(inside: WriteContext): Promise<void> {
  for (const table of ['sessions', 'flows', 'prompts', 'signOns'] as const)
    await inside.db.deleteFrom(table).execute();
  await endSwitchesInto(inside);
}

/** Its people are then erased as any deleted person is, which leaves regulated records and the log. */
export const eraseLongDeletedCompany =
  (erasePeople: ScheduledTask): ScheduledTask =>
  async (context, clock) => {
    const company = await readCompany(context);
    const { deletedAt } = company;
    if (deletedAt === null || restorableUntil(company, context.now)) return undefined;
    // This round's own task for people has already run.
    const erasing = await erasePeople(context, clock);
    return async (run) => {
      const left = await presentPeople(run.read()).select('id').execute();
      await inSets(
        left.map(({ id }) => id),
        (ids) =>
          run.step((writing) =>
            writing.db
              .updateTable('users')
              .where(isAmong(writing, 'id', ids))
              .where('status', '!=', userStatus.deleted)
              .set({ status: userStatus.deleted, deletedAt, userNameKey: null, emailKey: null })
              .execute(),
          ),
      );
      await run.step(async (writing) => {
        // Another instance may have been quicker.
        if ((await readCompany(writing)).deletedAt === null) return;
        await updateCompany(writing, { deletedAt: null, customHost: null });
        const subject = subjectOfCompany({ ...company, companyId: writing.companyId });
        writing.audit({ event: 'customerErased', subject });
      });
      if (erasing) await erasing(run);
    };
  };

export const statusHandlers: Handler[] = [
  handleInParts(customers.setStatus, ({ hostName, status: wanted }, { runtime, caller }) => {
    const [status, event] = wanted
      ? (['active', 'customerActivated'] as const)
      : (['inactive', 'customerDeactivated'] as const);
    return runtime.prepareAndWrite(caller, event, async (context) => {
      const found = await findCustomer(context, hostName);
      refuseIfDeleted(found);
      // A key is slow to make, and does no harm if the rest is refused.
      if (wanted)
        await keysFor(runtime.read({ companyId: found.companyId, actor: context.actor }), 'saml');

      return (writing) =>
        withCustomer(writing, hostName, async ({ customer, inside, record }) => {
          refuseIfDeleted(customer);
          if (customer.status === status) return {};
          await updateCompany(inside, { status });
          if (!wanted) await endEverythingUnderWay(inside);
          record({});
          return {};
        });
    });
  }),

  handle(customers.delete, ({ hostName, companyName }, context) =>
    withCustomer(context, hostName, async ({ customer, inside, record }) => {
      const { name, status, companyId } = customer;
      refuseIfDeleted(customer);
      if (caselessKey(companyName) !== caselessKey(name))
        throw refusal('customerNameDiffers', { name }, 'companyName');
      const count = await countOf(
        context.installation
          .selectFrom('companies')
          .where('mspId', '=', companyId)
          .where('status', '!=', 'deleted'),
      );
      if (count > 0) throw refusal('mspHasCustomers', { name, count });

      await updateCompany(inside, {
        status: 'deleted',
        formerStatus: status,
        deletedAt: inside.now,
      });
      await endEverythingUnderWay(inside);
      record({});
      return {};
    }),
  ),

  handle(customers.restore, ({ hostName }, context) =>
    withCustomer(context, hostName, async ({ customer, inside, record }) => {
      if (customer.status !== 'deleted') return {};
      if (!restorableUntil(customer, inside.now))
        throw refusal('customerRestoreExpired', { name: customer.name, days: restoreDays });
      const msp = await context.installation
        .selectFrom('companies')
        .select('companyId')
        .where('companyId', '=', customer.mspId ?? '')
        .where('status', '!=', 'deleted')
        .executeTakeFirst();
      await updateCompany(inside, {
        // Not simply active, or an MSP could undo a deactivation by deleting and restoring.
        status: customer.formerStatus ?? 'inactive',
        ...{ formerStatus: null, deletedAt: null, mspId: msp?.companyId ?? null },
      });
      record({});
      return {};
    }),
  ),
];
