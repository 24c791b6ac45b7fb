import { customers, type Customer } from '#contract/hosting/customers';
import { fold, type ParsedInputOf } from '#contract/platform/core';
import { isoDay, planStateName, unlimited } from '#contract/platform/plans';
import { hasProvider } from '#service/people/messaging';
import { runsInstallation, withTimes } from '#service/platform/companies';
import {
  days,
  handle,
  isoTime,
  pageOf,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { activeMsps, type CustomerRow } from './customer.ts';
import { readCustomers } from './standings.ts';
import { restorableUntil } from './status.ts';

type Filter = ParsedInputOf<typeof customers.list>;

function isWanted(row: CustomerRow, filter: Filter, now: number): boolean {
  const { startDate = '', endDate = '', status } = filter;
  if (row.createdAt < Date.parse(startDate) || row.createdAt > Date.parse(endDate)) return false;
  if (filter.isLastDay && row.createdAt < now - days(1)) return false;
  if (status ? row.status !== status : row.status === 'deleted') return false;
  const hosts = `${row.hostName} ${row.customHost ?? ''}`;
  return fold(row.name).includes(fold(filter.companyName)) && hosts.includes(fold(filter.hostName));
}

async function listCustomers(context: ReadContext, given: Filter): Promise<Customer[]> {
  const filter = await withTimes(context, given);
  const { now } = context;
  return (await readCustomers(context))
    .filter((row) => isWanted(row, filter, now))
    .filter(({ standing }) => !filter.accountStatus || standing.state === filter.accountStatus)
    .map(({ standing, msp, ...row }) => ({
      companyName: row.name,
      hostName: row.hostName,
      companyType: row.mspCode ? 'Msp' : 'Regular',
      msp: msp.runsInstallation ? null : { companyName: msp.name, hostName: msp.hostName },
      companyStatus: row.status,
      accountStatus: standing.state,
      licensedUsers: standing.seats.users,
      licensedAdmins: standing.seats.admins,
      createDate: isoTime(row.createdAt),
      expiryDate: standing.periodEnd === null ? null : isoDay(standing.periodEnd),
      restorableUntil: isoTime(restorableUntil(row, now)),
      customHost: row.customHost,
      awaitsOwner: row.awaitedOwnerId !== null,
    }));
}

export const listHandlers: Handler[] = [
  handle(customers.list, async (filter, context) =>
    pageOf(await listCustomers(context, filter), filter),
  ),

  handle(customers.choices, async (_, context) => {
    const isOperator = await runsInstallation(context);
    const msps = isOperator ? await activeMsps(context.installation).orderBy('name').execute() : [];
    return {
      msps: msps.map(({ name, hostName }) => ({ companyName: name, hostName })),
      canMail: await hasProvider(context, 'email'),
    };
  }),
];

export const customerExport: Exportable = shortExportable(
  customers.list,
  'accounts',
  listCustomers,
  {
    'Company name': (row) => row.companyName,
    Hostname: (row) => row.hostName,
    'Custom host name': (row) => row.customHost,
    MSP: (row) => (row.companyType === 'Msp' ? 'Yes' : 'No'),
    'Managed by': (row) => row.msp?.companyName ?? null,
    Status: (row) => row.companyStatus,
    'Account status': (row) => planStateName(row.accountStatus),
    'Number of licensed users': (row) =>
      row.licensedUsers === unlimited ? 'Unlimited' : row.licensedUsers,
    'Licensed administrators': (row) =>
      row.licensedAdmins === unlimited ? 'Unlimited' : row.licensedAdmins,
    'Created date': (row) => row.createDate,
    'Expiry date': (row) => row.expiryDate,
  },
);
