import { defaultSettings, type CompanyStatus, type Settings } from '#contract/platform/companies';
import { refusal } from '#contract/platform/core';
import {
  anonymous,
  lookup,
  lookupInAnyCompany,
  refuseIfShutOut,
  type Caller,
  type Database,
  type InstallationDb,
  type Lookups,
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

export const readCompany: (context: ReadContext) => Promise<CompanyRow> = lookup(
  (db) => db.selectFrom('companies').selectAll(),
  ([company]) => {
    if (!company) throw new Error('The company has no row.');
    return company;
  },
);

export function storedSettings(company: Pick<CompanyRow, 'settings'>): Partial<Settings> {
  return JSON.parse(company.settings) as Partial<Settings>;
}

export function settingsOf(company: Pick<CompanyRow, 'settings'>): Settings {
  return { ...defaultSettings, ...storedSettings(company) };
}

export const readSettings: (context: ReadContext) => Promise<Readonly<Settings>> = lookup(
  (db) => db.selectFrom('companies').select('settings'),
  ([company]) => Object.freeze(company ? settingsOf(company) : defaultSettings),
);

export async function reachOf(context: ReadContext): Promise<Reach> {
  const isTrusted = context.allowsLocalTargets || (await readCompany(context)).runsInstallation;
  return isTrusted ? 'anywhere' : (context.listedTargets ?? 'limited');
}

const companyIds = (db: InstallationDb) => db.selectFrom('companies').select('companyId').limit(2);
const named = lookupInAnyCompany((db, name) => companyIds(db).where('hostName', '=', name));
const undeleted = lookupInAnyCompany((db) => companyIds(db).where('status', '!=', 'deleted'));

/** With one company, nobody has to name it. One that is shut out is found too, by its name. */
export async function findCompanyId(
  database: Database,
  hostName = '',
  lookups?: Lookups,
): Promise<string> {
  const find = hostName ? named : undeleted;
  const [first, second] = await find(database, hostName.toLowerCase(), lookups);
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
    (!hostName && request?.hostCompanyId) ||
    (await findCompanyId(runtime, hostName, request?.lookups));
  const caller = { companyId, actor: anonymous, request };
  await refuseIfShutOut(runtime.read(caller));
  return caller;
}

/** Passkeys and outside providers know the service by one address, and refuse any other page. */
export function refuseOnCustomHost({ request, address }: ReadContext): void {
  if (request?.fromHostedPage && request.hostCompanyId)
    throw refusal('needsMainAddress', { url: address.url });
}
