import { defaultSettings, type CompanyStatus, type Settings } from '#contract/platform/companies';
import { refusal } from '#contract/platform/core';
import {
  anonymous,
  refuseIfShutOut,
  type Caller,
  type InstallationDb,
  type OpenCall,
  type Reach,
  type ReadContext,
} from '#service/platform/core';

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
  status: CompanyStatus;
  /** Null again once its people have been erased. */
  deletedAt: number | null;
  /** What a restored company's status goes back to. */
  formerStatus: CompanyStatus | null;
  /** The MSP that manages it. Null where the installation's own company does. */
  mspId: string | null;
  /** A DNS name on which its hosted pages are served too. It is unique. */
  customHost: string | null;
  /** Its first owner, until they have chosen a password or signed in. */
  awaitedOwnerId: string | null;
  /** 1 in the installation's own company while strangers may sign up. */
  allowsSignUp: 1 | null;
  /** After a restore that could carry nothing over, until an owner's review: the backup's time. */
  unreviewedSince: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    companies: CompanyRow;
  }
}

export function readCompany({ db }: ReadContext): Promise<CompanyRow> {
  return db.selectFrom('companies').selectAll().executeTakeFirstOrThrow();
}

export function storedSettings(company: Pick<CompanyRow, 'settings'>): Partial<Settings> {
  return JSON.parse(company.settings) as Partial<Settings>;
}

export function settingsOf(company: Pick<CompanyRow, 'settings'>): Settings {
  return { ...defaultSettings, ...storedSettings(company) };
}

export async function readSettings(context: ReadContext): Promise<Settings> {
  return settingsOf(await readCompany(context));
}

export async function reachOf(context: ReadContext): Promise<Reach> {
  const isTrusted = context.allowsLocalTargets || (await readCompany(context)).runsInstallation;
  return isTrusted ? 'anywhere' : (context.listedTargets ?? 'limited');
}

/** With one company, nobody has to name it. One that is shut out is found too, by its name. */
export async function findCompanyId(
  installation: InstallationDb,
  hostName: string | undefined,
): Promise<string> {
  const query = installation.selectFrom('companies').select('companyId').limit(2);
  const [first, second] = await (
    hostName
      ? query.where('hostName', '=', hostName.toLowerCase())
      : query.where('status', '!=', 'deleted')
  ).execute();
  if (!first)
    throw hostName
      ? refusal('companyNotFound', { hostName }, 'companyHostName')
      : refusal('notSetUp');
  if (second) throw refusal('companyNeeded', {}, 'companyHostName');
  return first.companyId;
}

/** For a caller with no credential, who names a company or has come to its custom host name. */
export async function strangerTo(
  { runtime, request }: OpenCall,
  hostName: string | undefined,
): Promise<Caller> {
  const companyId =
    (!hostName && request?.hostCompanyId) || (await findCompanyId(runtime.installation, hostName));
  const caller = { companyId, actor: anonymous, request };
  await refuseIfShutOut(runtime.read(caller));
  return caller;
}

/** Passkeys and outside providers know the service by one address, and refuse any other page. */
export function refuseOnCustomHost({ request, address }: ReadContext): void {
  if (request?.fromHostedPage && request.hostCompanyId)
    throw refusal('needsMainAddress', { url: address.url });
}
