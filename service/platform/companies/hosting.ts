// How one company acts in another that it hosts.
import type { Actor, Caller, ReadContext, Subject } from '#service/platform/core';
import { readCompany, type CompanyRow } from './company.ts';

export const subjectOfCompany = ({
  companyId,
  name,
  hostName,
}: CompanyRow & { companyId: string }): Subject => ({
  id: companyId,
  name: `${name} (${hostName})`,
});

/** The command can give a key of any role to any company, so the permission alone is not enough. */
export async function runsInstallation(context: ReadContext): Promise<boolean> {
  const isAllowed = context.actor.permissions.includes('installation.manage');
  return isAllowed && (await readCompany(context)).runsInstallation === 1;
}

/** The caller, as a customer's log names them. */
export async function asHostStaff(context: ReadContext, customerId: string): Promise<Caller> {
  const { actor, request, station, companyId: homeCompanyId } = context;
  const home = await readCompany(context);
  const name = `${actor.name} of ${home.name} (${home.hostName})`;
  const guest: Actor = { ...actor, kind: 'hostStaff', name, homeCompanyId, permissions: [] };
  return { companyId: customerId, actor: guest, request, station };
}
