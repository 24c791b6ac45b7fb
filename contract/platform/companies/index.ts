import { fold, line, message, operations, timeZone, z } from '#contract/platform/core';
import {
  companySettings,
  languageSettings,
  sessionSettings,
  settingsSchema,
  signInSettings,
} from './settings.ts';

export * from './settings.ts';

const dnsLabel = '[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?';

export const hostName = line(253)
  .toLowerCase()
  .min(1)
  .regex(new RegExp(`^${dnsLabel}(\\.${dnsLabel})*$`), message('fields', 'hostName'));

/** What a form offers until a host name is typed. */
export function hostNameFor(companyName: string): string {
  return fold(companyName)
    .replace(/['’.]/g, '')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 63)
    .replace(/^-|-$/g, '');
}

export const companySchema = z.object({ companyName: z.string(), hostName: z.string() });

export type Company = z.infer<typeof companySchema>;

export const companyStatus = z.enum(['active', 'inactive', 'deleted']);

export type CompanyStatus = z.infer<typeof companyStatus>;

const changesSettings = {
  access: { audience: 'member', permission: 'settings.edit' },
  audit: 'settingsChanged',
  output: settingsSchema,
} as const;

export const companies = operations('companies', {
  handshake: {
    route: 'GET /api/GetServiceInfo',
    summary: 'What a console needs to know before anyone signs in',
    access: { audience: 'anyone' },
    output: z.object({
      version: z.string(),
      apiLevel: z.int(),
      oldestConsoleLevel: z.int(),
      isSetUp: z.boolean(),
      /** Null where there are several, and sign-in must ask which. */
      onlyCompany: companySchema.nullable(),
      isSignUpOpen: z.boolean(),
    }),
  },
  lookUp: {
    route: 'GET /Login/GetCustomUrlSettings/{host}',
    summary: 'The company that has this host name, or this custom one',
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: z.strictObject({ host: hostName }),
    output: companySchema.extend({
      /** `custom` where its hosted pages have a name of their own, which is then `domainName`. */
      customUrlType: z.enum(['standard', 'custom']),
      domainName: z.string(),
    }),
  },
  settings: {
    route: 'GET /api/GetCompanySettingsPortal',
    summary: "The company's rules and settings",
    access: { audience: 'member' },
    output: settingsSchema,
  },
  saveSettings: {
    route: 'POST /api/saveCompanyUserSettings',
    summary: 'Change the password, PIN, lockout and badge rules. What is left out stays as it is',
    ...changesSettings,
    input: z.strictObject(signInSettings).partial(),
  },
  saveCompany: {
    route: 'POST /api/Settings/saveCompanySettings',
    summary:
      "Change the company's name, its country, its time zone, or how names show on shared screens",
    ...changesSettings,
    input: z
      .strictObject({ companyName: line(100).min(1), timeZone, ...companySettings })
      .partial(),
  },
  saveSessionSettings: {
    route: 'POST /api/SaveSessionSettings',
    summary: 'Change how long a session may be idle, and how long it may last',
    ...changesSettings,
    input: z.strictObject(sessionSettings).partial(),
  },
  languages: {
    route: 'GET /api/GetLanguagesByCompanyId',
    summary: 'The languages that end users can choose from, and the one that they start in',
    access: { audience: 'member' },
    output: z.object(languageSettings),
  },
  saveLanguages: {
    route: 'POST /api/SaveLanguages',
    summary: 'Change those',
    ...changesSettings,
    input: z
      .strictObject(languageSettings)
      .refine(({ languages, defaultLanguage }) => languages.includes(defaultLanguage), {
        path: ['defaultLanguage'],
        error: message('fields', 'defaultLanguage'),
      }),
  },
});
