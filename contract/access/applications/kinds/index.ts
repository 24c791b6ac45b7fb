import { z } from '#contract/platform/core';
import { oidcSettings } from './oidc.ts';
import { bridgeSettings, thickClientSettings } from './programs.ts';
import { samlSettings } from './saml.ts';
import { rpaSettings, webSettings } from './web.ts';

export * from './address.ts';
export * from './oidc.ts';
export * from './programs.ts';
export * from './saml.ts';
export * from './web.ts';

export const emrIdSource = z.enum(['roster', 'employeeNumber', 'userName']);

/** How an application signs people in, with what that kind needs to know. */
export const applicationSettings = z.discriminatedUnion('kind', [
  oidcSettings,
  samlSettings,
  z.strictObject({ kind: z.literal('ldap') }),
  z.strictObject({
    kind: z.literal('epic'),
    /** What `emrId` is compared with at sign-in. A signing check always goes by the roster. */
    emrIdIs: emrIdSource.default('roster'),
  }),
  z.strictObject({ kind: z.literal('api') }),
  webSettings,
  rpaSettings,
  thickClientSettings,
  bridgeSettings,
]);

export type ApplicationSettings = z.output<typeof applicationSettings>;

export type ApplicationKind = ApplicationSettings['kind'];

export type SettingsOf<Kind extends ApplicationKind> = Extract<ApplicationSettings, { kind: Kind }>;

export const applicationKind = z.enum(
  applicationSettings.options.map(({ shape }) => shape.kind.value),
);

/** Whether it proves itself to Lanyard with its key and secret. */
export function usesSecret(settings: ApplicationSettings): boolean {
  if (settings.kind === 'oidc') return !settings.isPublic;
  return settings.kind === 'api' || settings.kind === 'epic' || settings.kind === 'ldap';
}
