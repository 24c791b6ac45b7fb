// A company's MSP and its custom host name, which only whoever runs the installation changes.
import { customers } from '#contract/hosting/customers';
import { isLoopback, refusal } from '#contract/platform/core';
import { subjectOfCompany } from '#service/platform/companies';
import { changesBetween, handle, type Handler, type WriteContext } from '#service/platform/core';
import {
  findMsp,
  refuseIfDeleted,
  updateCompany,
  withCustomer,
  type CustomerRow,
} from './customer.ts';
import { endSwitchesInto } from './switching.ts';

async function refuseIfHostTaken(
  { installation, address }: WriteContext,
  customer: CustomerRow,
  host: string,
): Promise<void> {
  const holder = await installation
    .selectFrom('companies')
    .select('customHost')
    .where((row) => row('customHost', '=', host).or('hostName', '=', host))
    .where('companyId', '!=', customer.companyId)
    .executeTakeFirst();
  if (holder?.customHost === host) throw refusal('customHostTaken', { host }, 'customHost');
  if (holder || isLoopback(host) || host === new URL(address.url).hostname)
    throw refusal('customHostReserved', { host }, 'customHost');
}

export const editHandler: Handler = handle(customers.edit, ({ hostName, ...change }, context) =>
  withCustomer(context, hostName, async ({ customer, inside, record }) => {
    refuseIfDeleted(customer);
    const former = await context.installation
      .selectFrom('companies')
      .selectAll()
      .where('companyId', '=', customer.mspId ?? '')
      .executeTakeFirst();
    const { mspHostName = former?.hostName, customHost = customer.customHost } = change;
    if (mspHostName && customer.mspCode) throw refusal('mspUnderMsp', {}, 'mspHostName');
    if (customHost) await refuseIfHostTaken(context, customer, customHost);
    const isSameMsp = (mspHostName ?? undefined) === former?.hostName;
    const msp = isSameMsp ? former : mspHostName ? await findMsp(context, mspHostName) : undefined;

    const changes = changesBetween(
      { msp: former ? subjectOfCompany(former).name : null, customHost: customer.customHost },
      { msp: msp ? subjectOfCompany(msp).name : null, customHost },
    );
    await updateCompany(inside, { mspId: msp?.companyId ?? null, customHost });
    if (!isSameMsp) await endSwitchesInto(inside);
    if (Object.keys(changes).length > 0) record({ changes });
    return {};
  }),
);
