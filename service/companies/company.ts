import { defaultSettings, type Settings } from '../../contract/companies/index.ts';
import { refusal } from '../../contract/core/index.ts';
import type { InstallationDb, Reach, ReadContext } from '../core/index.ts';

export interface CompanyRow {
  name: string;
  hostName: string;
  /** 1 for the company that runs the installation, and null for the rest. It is unique. */
  runsInstallation: 1 | null;

  /** What a company that hosts others is known by. */
  mspCode: string | null;
  /** JSON of the settings that have been changed from their defaults. */
  settings: string;
  createdAt: number;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    companies: CompanyRow;
  }
}

export function readCompany({ db }: ReadContext): Promise<CompanyRow> {
  return db.selectFrom('companies').selectAll().executeTakeFirstOrThrow();
}

export function storedSettings(company: CompanyRow): Partial<Settings> {
  return JSON.parse(company.settings) as Partial<Settings>;
}

export function settingsOf(company: CompanyRow): Settings {
  return { ...defaultSettings, ...storedSettings(company) };
}

export async function readSettings(context: ReadContext): Promise<Settings> {
  return settingsOf(await readCompany(context));
}

export async function reachOf(context: ReadContext): Promise<Reach> {
  const isTrusted = context.allowsLocalTargets || (await readCompany(context)).runsInstallation;
  return isTrusted ? 'anywhere' : 'limited';
}

/** With one company, nobody has to name it. */
export async function findCompanyId(
  installation: InstallationDb,
  hostName: string | undefined,
): Promise<string> {
  const query = installation.selectFrom('companies').select('companyId').limit(2);
  const [first, second] = await (
    hostName ? query.where('hostName', '=', hostName.toLowerCase()) : query
  ).execute();
  if (!first)
    throw hostName
      ? refusal('companyNotFound', { hostName }, 'companyHostName')
      : refusal('notSetUp');
  if (second) throw refusal('companyNeeded', {}, 'companyHostName');
  return first.companyId;
}
