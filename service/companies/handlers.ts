import { companies, type Settings } from '../../contract/companies/index.ts';
import { apiLevel, oldestConsoleLevel, productVersion } from '../../contract/core/index.ts';
import {
  changesBetween,
  handle,
  handleOpen,
  type DetailValue,
  type Handler,
} from '../core/index.ts';
import { readCompany, readSettings, storedSettings } from './company.ts';

function flatten({ password, ...others }: Settings): Record<string, DetailValue> {
  const passwordRules = Object.entries(password).map(
    ([rule, value]) => [`password.${rule}`, value] as const,
  );
  return { ...Object.fromEntries(passwordRules), ...others };
}

export const companyHandlers: Handler[] = [
  handleOpen(companies.handshake, async (_, { runtime }) => {
    const [first, second] = await runtime.installation
      .selectFrom('companies')
      .select(['name as companyName', 'hostName'])
      .limit(2)
      .execute();
    const onlyCompany = first && !second ? first : null;
    return {
      version: productVersion,
      apiLevel,
      oldestConsoleLevel,
      isSetUp: first !== undefined,
      onlyCompany,
    };
  }),

  handle(companies.settings, (_, context) => readSettings(context)),

  handle(companies.saveSettings, async (change, context) => {
    const before = await readSettings(context);
    const settings = JSON.stringify({ ...storedSettings(await readCompany(context)), ...change });
    await context.db.updateTable('companies').set({ settings }).execute();

    const after = await readSettings(context);
    const changes = changesBetween(flatten(before), flatten(after));
    if (Object.keys(changes).length > 0) context.audit({ changes });
    return after;
  }),
];
