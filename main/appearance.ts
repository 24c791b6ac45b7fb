import { BrowserWindow, nativeImage } from 'electron';
import path from 'node:path';
import type { ConsoleState, Stage } from '#contract/hosting/desktop';
import { branding, brandingSchema, noBranding, type Branding } from '#contract/platform/branding';
import { defaultSettings, languageSettings } from '#contract/platform/companies';
import { z, type Language } from '#contract/platform/core';
import { readIfPresent, writePrivateFile } from '#native/keychain';
import type { Gateway } from './service/gateway.ts';

const cacheSchema = z.object({
  /** The service and the company, so that one's version is never taken for another's. */
  source: z.string(),
  hostName: z.string(),
  versionId: z.int(),
  branding: brandingSchema,
  ...languageSettings,
});

type Cache = z.infer<typeof cacheSchema>;

const { languages, defaultLanguage } = defaultSettings;
const plain: Cache = {
  source: '',
  hostName: '',
  versionId: 0,
  branding: noBranding,
  languages,
  defaultLanguage,
};

/** The company's look and languages, kept in the profile so that the first screen has them. */
export class Appearance {
  /** Chosen on the screen, by whoever is at it now. */
  pickedLanguage: Language | undefined;
  readonly #file: string;
  #cache = plain;
  #hasSetIcon = false;

  constructor(profileFolder: string) {
    this.#file = path.join(profileFolder, 'branding.json');
  }

  get branding(): Branding {
    return this.#cache.branding;
  }

  /** Takes up what was cached for this service. */
  open(source: string): void {
    try {
      const cache = cacheSchema.parse(JSON.parse(readIfPresent(this.#file) ?? ''));
      this.#cache = cache.source === source ? cache : { ...plain, source };
    } catch {
      // It is only a copy, and is fetched again.
      this.#cache = { ...plain, source };
    }
  }

  /** For a screen that is no company's. */
  forget(): void {
    this.#cache = { ...plain, source: this.#cache.source };
  }

  /** Pictures travel only when their version has changed. With no host name, it asks of the last one. */
  async refresh(gateway: Gateway, hostName = this.#cache.hostName): Promise<void> {
    const known = this.#cache;
    if (!hostName) return;
    const versionId = known.hostName === hostName ? known.versionId : undefined;
    const answer = await gateway.call(branding.forHost, { hostName, versionId });
    this.#cache = { ...known, ...answer, hostName, branding: answer.branding ?? known.branding };
    const text = JSON.stringify(this.#cache);
    if (text !== JSON.stringify(known)) writePrivateFile(this.#file, text);
    this.#showIcon();
  }

  /** Administrators' pages exist in English alone, so they are never half translated. */
  stateAt(stage: Stage): Pick<ConsoleState, 'language' | 'languages' | 'brandingVersion'> {
    const { languages: offered, defaultLanguage: usual, source, hostName, versionId } = this.#cache;
    const own = stage.name === 'signedIn' || stage.name === 'locked' ? stage.operator : undefined;
    const isForEndUsers = own
      ? own.permissions.length === 0
      : /signedOut|confined/.test(stage.name);
    const wanted = [this.pickedLanguage, own?.user.language].find(
      (language) => language && offered.includes(language),
    );
    return {
      language: isForEndUsers ? (wanted ?? usual) : 'en',
      languages: isForEndUsers ? offered : [],
      brandingVersion: versionId ? `${source} ${hostName} ${versionId}` : null,
    };
  }

  #showIcon(): void {
    const { favicon } = this.branding;
    if (process.platform === 'darwin' || (!favicon && !this.#hasSetIcon)) return;
    this.#hasSetIcon = favicon !== null;
    const icon = favicon ? nativeImage.createFromDataURL(favicon) : nativeImage.createEmpty();
    for (const window of BrowserWindow.getAllWindows()) window.setIcon(icon);
  }
}
