// Which companies a host reaches, and how it acts in them.
import { refusal } from '#contract/platform/core';
import {
  asHostStaff,
  readCompany,
  runsInstallation,
  subjectOfCompany,
  type CompanyRow,
} from '#service/platform/companies';
import type { AuditEntry, InstallationDb, ReadContext, WriteContext } from '#service/platform/core';

export type CustomerRow = CompanyRow & { companyId: string };

/** Every hosted company for whoever runs the installation, and their company's own for the rest. */
export async function customersOf(context: ReadContext) {
  const hosted = context.installation
    .selectFrom('companies')
    .selectAll('companies')
    .where('runsInstallation', 'is', null);
  if (await runsInstallation(context)) return { query: hosted };
  const isDirect = (await readCompany(context)).runsInstallation;
  return {
    query: hosted.where('mspId', isDirect ? 'is' : '=', isDirect ? null : context.companyId),
  };
}

/** Another host's customer is refused as one that does not exist is. */
export async function findCustomer(context: ReadContext, hostName: string): Promise<CustomerRow> {
  const { query } = await customersOf(context);
  const customer = await query.where('hostName', '=', hostName).executeTakeFirst();
  if (!customer) throw refusal('customerNotFound', { hostName });
  context.concerns(subjectOfCompany(customer));
  return customer;
}

export function refuseIfDeleted({ status, name }: CompanyRow): void {
  if (status === 'deleted') throw refusal('customerDeleted', { name });
}

export function refuseUnlessActive(company: CompanyRow): void {
  refuseIfDeleted(company);
  if (company.status !== 'active') throw refusal('customerInactive', { name: company.name });
}

export interface LockedCustomer {
  customer: CustomerRow;
  inside: WriteContext;
  /** Writes a record about the customer to its log and to the host's. */
  record: (entry: AuditEntry) => void;
}

/** Runs `work` under the customer's write lock, so the row that it is given stays true. */
export async function withCustomer<Value>(
  context: WriteContext,
  hostName: string,
  work: (locked: LockedCustomer) => Promise<Value>,
): Promise<Value> {
  const { companyId } = await findCustomer(context, hostName);
  return context.within(await asHostStaff(context, companyId), async (inside) => {
    const customer = await findCustomer(context, hostName);
    const record = (entry: AuditEntry): void => {
      for (const { audit } of [context, inside])
        audit({ subject: subjectOfCompany(customer), ...entry });
    };
    return work({ customer, inside, record });
  });
}

export async function updateCompany(
  { db }: WriteContext,
  columns: Partial<CompanyRow>,
): Promise<void> {
  await db.updateTable('companies').set(columns).execute();
}

export async function findMsp(
  { installation }: ReadContext,
  hostName: string,
): Promise<CustomerRow> {
  return activeMsps(installation)
    .where('hostName', '=', hostName)
    .executeTakeFirstOrThrow(() => refusal('mspNotFound', { hostName }, 'mspHostName'));
}

export const activeMsps = (installation: InstallationDb) =>
  installation
    .selectFrom('companies')
    .selectAll()
    .where('mspCode', 'is not', null)
    .where('runsInstallation', 'is', null)
    .where('status', '=', 'active');
