// The MSP report.
import { customers, type LinkedAccount, type Msp } from '#contract/hosting/customers';
import { userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { paymentFrequencies, planIds, planStateName } from '#contract/platform/plans';
import { runsInstallation, readCompany } from '#service/platform/companies';
import {
  handle,
  isAmong,
  isoTime,
  pageOf,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { readCustomers } from './standings.ts';

async function customersInUse(context: ReadContext) {
  const rows = (await readCustomers(context)).filter(({ status }) => status !== 'deleted');
  const ids = rows.map(({ companyId }) => companyId);
  const counts = await context.installation
    .selectFrom('users')
    .select((from) => ['companyId', from.fn.countAll<number>().as('count')])
    .where(isAmong(context, 'companyId', ids))
    .where('status', '=', userStatus.active)
    .groupBy('companyId')
    .execute();
  const active = new Map(counts.map(({ companyId, count }) => [companyId, count]));
  return rows
    .map((row) => ({ ...row, activeUsers: active.get(row.companyId) ?? 0 }))
    .sort((a, b) => a.msp.name.localeCompare(b.msp.name) || a.name.localeCompare(b.name));
}

async function listMsps(context: ReadContext): Promise<Msp[]> {
  const inUse = await customersInUse(context);
  const others = (await runsInstallation(context)) ? inUse.filter((row) => row.mspCode) : [];
  return [await readCompany(context), ...others].map(({ name, hostName, ...msp }) => {
    const own = inUse.filter((row) => row.msp.hostName === hostName);
    return {
      companyName: name,
      hostName,
      mspCode: msp.mspCode ?? '',
      runsInstallation: msp.runsInstallation === 1,
      customers: own.length,
      activeUsers: own.reduce((sum, { activeUsers }) => sum + activeUsers, 0),
    };
  });
}

async function listLinked(
  context: ReadContext,
  { mspHostName }: { mspHostName?: string | undefined },
): Promise<LinkedAccount[]> {
  if (mspHostName && !(await listMsps(context)).some(({ hostName }) => hostName === mspHostName))
    throw refusal('mspNotFound', { hostName: mspHostName });
  return (await customersInUse(context))
    .filter(({ msp }) => !mspHostName || msp.hostName === mspHostName)
    .map(({ standing, ...row }) => {
      const isBilled = standing.state !== 'unlimited' && standing.planId !== planIds.trial;
      return {
        companyName: row.name,
        hostName: row.hostName,
        mspName: row.msp.name,
        companyStatus: row.status,
        activeUsers: row.activeUsers,
        signedUpDate: isoTime(row.createdAt),
        accountStatus: standing.state,
        billingCycle: isBilled ? standing.frequency : null,
      };
    });
}

export const reportHandlers: Handler[] = [
  handle(customers.msps, async (paging, context) => pageOf(await listMsps(context), paging)),
  handle(customers.linked, async (filter, context) =>
    pageOf(await listLinked(context, filter), filter),
  ),
];

export const reportExports: Exportable[] = [
  shortExportable(customers.msps, 'msps', listMsps, {
    'MSP name': (row) => row.companyName,
    'Host name': (row) => row.hostName,
    'MSP code': (row) => row.mspCode,
    Customers: (row) => row.customers,
    'Active users': (row) => row.activeUsers,
  }),
  shortExportable(customers.linked, 'msp-report', listLinked, {
    'MSP name': (row) => row.mspName,
    Name: (row) => row.companyName,
    'Host name': (row) => row.hostName,
    Status: (row) => row.companyStatus,
    'Active users': (row) => row.activeUsers,
    'Signed-up date': (row) => row.signedUpDate,
    'Account status': (row) => planStateName(row.accountStatus),
    'Billing cycle': ({ billingCycle }) =>
      billingCycle && (billingCycle === paymentFrequencies.yearly ? 'Yearly' : 'Monthly'),
  }),
];
