import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { refusal } from '../contract/core/index.ts';
import { defaultProfileFolder, loadDataKey, Profile } from '../native/keychain/index.ts';
import {
  commandActor,
  findCompanyId,
  openService,
  type Caller,
  type Service,
  type ServiceOptions,
} from '../service/index.ts';

export interface CompanyOption {
  company?: string;
}

export const companyFlag = ['--company <host>', 'the company, where there are several'] as const;

export function databaseOf(profile: Profile): ServiceOptions['database'] {
  return { file: profile.databaseFile, url: process.env.LANYARD_DATABASE_URL || undefined };
}

export function localActor(): Caller['actor'] {
  let account = 'unknown account';
  try {
    account = userInfo().username;
  } catch {
    // A container may run under an id that has no name.
  }
  return commandActor(`lanyard command (${account})`);
}

export function openLocalService(): Promise<Service> {
  const profile = new Profile(defaultProfileFolder());
  return openService({
    database: databaseOf(profile),
    dataKey: (facts) => loadDataKey(profile, facts),
  });
}

/** Runs work on the data directly. A running service may be using the same database. */
export async function inCompany<Value>(
  { company }: CompanyOption,
  work: (runtime: Service['runtime'], caller: Caller) => Promise<Value>,
): Promise<Value> {
  const { file, url } = databaseOf(new Profile(defaultProfileFolder()));
  if (!url && !existsSync(file)) throw refusal('notSetUp');

  const service = await openLocalService();
  try {
    const companyId = await findCompanyId(service.runtime.installation, company);
    return await work(service.runtime, { companyId, actor: localActor() });
  } finally {
    await service.close();
  }
}
