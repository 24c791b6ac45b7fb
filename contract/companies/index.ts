import { line, message, nothing, operations, z } from '../core/index.ts';
import { settingsChange, settingsSchema } from './settings.ts';

export * from './settings.ts';

const dnsLabel = '[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?';

export const hostName = line(253)
  .toLowerCase()
  .min(1)
  .regex(new RegExp(`^${dnsLabel}(\\.${dnsLabel})*$`), message('fields', 'hostName'));

export const companySchema = z.object({ companyName: z.string(), hostName: z.string() });

export const companies = operations('companies', {
  handshake: {
    route: 'GET /api/GetServiceInfo',
    summary: 'What a console needs to know before anyone signs in',
    access: { audience: 'anyone' },
    input: nothing,
    output: z.object({
      version: z.string(),
      apiLevel: z.int(),
      oldestConsoleLevel: z.int(),
      isSetUp: z.boolean(),
      /** Null where there are several, and sign-in must ask which. */
      onlyCompany: companySchema.nullable(),
    }),
  },
  settings: {
    route: 'GET /api/GetCompanySettingsPortal',
    summary: "The company's password, PIN, lockout and badge rules",
    access: { audience: 'member' },
    input: nothing,
    output: settingsSchema,
  },
  saveSettings: {
    route: 'POST /api/saveCompanyUserSettings',
    summary: 'Change those rules',
    access: { audience: 'member', permission: 'settings.edit' },
    audit: 'settingsChanged',
    input: settingsChange,
    output: settingsSchema,
  },
});
