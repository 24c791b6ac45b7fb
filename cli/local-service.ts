import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { refusal } from '#contract/platform/core';
import { defaultProfileFolder, loadDataKey, Profile } from '#native/keychain';
import {
  commandActor,
  findCompanyId,
  findOperatorId,
  openService,
  type Caller,
  type Service,
  type ServiceOptions,
} from '#service';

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

export function serviceOptionsOf(profile: Profile): ServiceOptions {
  return { database: databaseOf(profile), dataKey: (facts) => loadDataKey(profile, facts) };
}

export function openLocalService(): Promise<Service> {
  return openService(serviceOptionsOf(new Profile(defaultProfileFolder())));
}

/** Opening would make a database where there is none. */
export function refuseIfNoDatabase(): void {
  const { file, url } = databaseOf(new Profile(defaultProfileFolder()));
  if (!url && !existsSync(file)) throw refusal('notSetUp');
}

type Work<Value> = (runtime: Service['runtime'], caller: Caller) => Promise<Value>;

/** Runs work on the data directly. A running service may be using the same database. */
async function onTheData<Value>(
  findCompany: (runtime: Service['runtime']) => Promise<string>,
  work: Work<Value>,
): Promise<Value> {
  refuseIfNoDatabase();
  const service = await openLocalService();
  try {
    const companyId = await findCompany(service.runtime);
    return await work(service.runtime, { companyId, actor: localActor() });
  } finally {
    await service.close();
  }
}

export function inCompany<Value>({ company }: CompanyOption, work: Work<Value>): Promise<Value> {
  return onTheData((runtime) => findCompanyId(runtime, company), work);
}

/** In the company that runs the installation. */
export function asOperator<Value>(work: Work<Value>): Promise<Value> {
  return onTheData(({ installation }) => findOperatorId(installation), work);
}
