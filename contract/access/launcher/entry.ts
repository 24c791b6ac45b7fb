import { applicationKind, type ApplicationSettings } from '#contract/access/applications';
import { z } from '#contract/platform/core';

export const launcherEntrySchema = z.object({
  applicationId: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  kind: applicationKind,
  categoryName: z.string().nullable(),
  iconDigest: z.string().nullable(),
  /** The person added it themselves. */
  isOwn: z.boolean(),
  /** Who delegated it. An application is listed once for each person that it can be opened as. */
  actingFor: z.object({ uniqueUserId: z.string(), fullName: z.string() }).nullable(),
  /** Of a web or RPA application. */
  url: z.string().nullable(),
  /**
   * Null where none is used. `moved` was saved for another origin, and `withheld` before a reset
   * that left no factor to prove its owner by. Neither is filled in.
   */
  credential: z.enum(['missing', 'saved', 'moved', 'withheld']).nullable(),
});

export type LauncherEntry = z.infer<typeof launcherEntrySchema>;

export const opensInBrowser = (kind: ApplicationSettings['kind']): boolean =>
  kind === 'oidc' || kind === 'saml';

export function isInLauncher(settings: ApplicationSettings): boolean {
  if (settings.kind === 'oidc') return settings.homeUrl !== null;
  if (settings.kind === 'saml') return settings.allowsUnsolicited;
  return ['web', 'rpa', 'thickClient', 'bridge'].includes(settings.kind);
}

/** Where its stored credentials are filled in, or null if it uses none. */
export function credentialOriginOf(settings: ApplicationSettings): string | null {
  const usesOne =
    settings.kind === 'web' ||
    (settings.kind === 'rpa' &&
      settings.steps.some(({ action, source }) => action === 'fill' && source !== 'text'));
  return usesOne ? new URL(settings.url).origin : null;
}

/** How far the console came, once it had opened the application. */
export type LaunchOutcome =
  | { name: 'done' | 'noForm' | 'interrupted' }
  | { name: 'otherOrigin'; origin: string }
  | { name: 'stepFailed'; step: number };
