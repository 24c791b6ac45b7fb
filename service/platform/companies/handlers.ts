import { companies, type Settings } from '#contract/platform/companies';
import { apiLevel, oldestConsoleLevel, productVersion } from '#contract/platform/core';
import {
  changesBetween,
  handle,
  handleOpen,
  type DetailValue,
  type Handler,
  type WriteContext,
} from '#service/platform/core';
import {
  readCompany,
  readSettings,
  settingsOf,
  storedSettings,
  strangerTo,
  type CompanyRow,
} from './company.ts';

function audited(company: CompanyRow): Record<string, DetailValue> {
  const { password, languages, ...others } = settingsOf(company);
  const passwordRules = Object.entries(password).map(
    ([rule, value]) => [`password.${rule}`, value] as const,
  );
  return {
    ...Object.fromEntries(passwordRules),
    ...others,
    languages: languages.join(', '),
    companyName: company.name,
  };
}

export async function saveSettings(
  { companyName, ...change }: Partial<Settings> & { companyName?: string },
  context: WriteContext,
): Promise<Settings> {
  const before = await readCompany(context);
  const columns = {
    name: companyName ?? before.name,
    settings: JSON.stringify({ ...storedSettings(before), ...change }),
  };
  await context.db.updateTable('companies').set(columns).execute();

  const after = { ...before, ...columns };
  const changes = changesBetween(audited(before), audited(after));
  if (Object.keys(changes).length > 0) context.audit({ changes });
  return settingsOf(after);
}

export const companyHandlers: Handler[] = [
  handleOpen(companies.handshake, async (_, { runtime, request }) => {
    const all = runtime.installation.selectFrom('companies').where('status', '!=', 'deleted');
    const served = request?.hostCompanyId
      ? all.where('companyId', '=', request.hostCompanyId)
      : all;
    const named = served.select(['name as companyName', 'hostName']);
    const [first, second] = await named.limit(2).execute();
    const onlyCompany = first && !second ? first : null;
    return {
      version: productVersion,
      apiLevel,
      oldestConsoleLevel,
      isSetUp: first !== undefined,
      onlyCompany,
      isSignUpOpen: !!(await named.where('allowsSignUp', '=', 1).executeTakeFirst()),
    };
  }),

  handleOpen(companies.lookUp, async ({ host }, call) => {
    const { runtime } = call;
    const byCustomHost = await runtime.installation
      .selectFrom('companies')
      .select('hostName')
      .where('customHost', '=', host)
      .executeTakeFirst();
    const caller = await strangerTo(call, byCustomHost?.hostName ?? host);
    const { name, hostName, customHost } = await readCompany(runtime.read(caller));
    return {
      companyName: name,
      hostName,
      customUrlType: customHost ? ('custom' as const) : ('standard' as const),
      domainName: customHost ?? new URL(runtime.address.url).hostname,
    };
  }),

  handle(companies.settings, (_, context) => readSettings(context)),
  handle(companies.languages, (_, context) => readSettings(context)),
  handle(companies.saveSettings, saveSettings),
  handle(companies.saveCompany, saveSettings),
  handle(companies.saveSessionSettings, saveSettings),
  handle(companies.saveLanguages, ({ languages, defaultLanguage }, context) =>
    saveSettings({ languages: [...new Set(languages)].sort(), defaultLanguage }, context),
  ),
];
