import {
  isRefusal,
  refusal,
  z,
  type InputOf,
  type Operation,
  type OutputOf,
} from '#contract/platform/core';
import { sessions, type Tokens } from '#contract/sign-in/sessions';
import type { Profile } from '#native/keychain';
import type { Gateway } from './gateway.ts';

/** The token is stored with its issuer, so that it is never offered to another service. */
const storedSchema = z.object({ issuer: z.string(), refreshToken: z.string() });

/** A signed-in session. Its tokens stay here, and the refresh token in the keychain if there is one. */
export class Session {
  readonly #gateway: Gateway;
  readonly #profile: Profile;
  readonly #issuer: string;
  #accessToken: string | undefined;
  #refreshToken: string | undefined;
  #refreshing: Promise<void> | undefined;

  constructor(gateway: Gateway, profile: Profile, issuer: string) {
    this.#gateway = gateway;
    this.#profile = profile;
    this.#issuer = issuer;
  }

  async begin({ accessToken, refreshToken }: Tokens): Promise<void> {
    this.#accessToken = accessToken;
    this.#refreshToken = refreshToken;
    const stored = JSON.stringify({ issuer: this.#issuer, refreshToken });
    // If this fails the session still works, and only a restart will not resume it.
    await (await this.#profile.keychain())?.set('session', stored).catch(() => undefined);
  }

  /** Takes up the session that the last run left, and says whether there was one. */
  async restore(): Promise<boolean> {
    try {
      const text = await (await this.#profile.keychain())?.get('session');
      const { issuer, refreshToken } = storedSchema.parse(JSON.parse(text ?? ''));
      if (issuer === this.#issuer) this.#refreshToken = refreshToken;
    } catch {
      // Nothing usable is stored, so the person signs in again.
    }
    return this.#refreshToken !== undefined;
  }

  /** Runs an attempt with the access token, and once more with a new one if that has expired. */
  async withToken<Value>(attempt: (accessToken: string) => Promise<Value>): Promise<Value> {
    const tried = this.#accessToken;
    try {
      if (tried) return await attempt(tried);
    } catch (error) {
      if (!isRefusal(error, 'unauthorized')) throw error;
    }
    // Calls share one refresh: a refresh token that is sent twice ends the session.
    if (this.#accessToken === tried)
      await (this.#refreshing ??= this.#refresh().finally(() => (this.#refreshing = undefined)));
    if (!this.#accessToken) throw refusal('unauthorized');
    return attempt(this.#accessToken);
  }

  call<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
  ): Promise<OutputOf<Declared>> {
    return this.withToken((accessToken) => this.#gateway.call(operation, input, accessToken));
  }

  async forget(): Promise<void> {
    this.#accessToken = this.#refreshToken = undefined;
    await (await this.#profile.keychain())?.delete('session').catch(() => undefined);
  }

  async #refresh(): Promise<void> {
    const refreshToken = this.#refreshToken;
    if (!refreshToken) throw refusal('unauthorized');
    const tokens = await this.#gateway.call(sessions.refresh, { refreshToken });
    // The person may have signed out while the answer was on its way.
    if (this.#refreshToken === refreshToken) await this.begin(tokens);
  }
}
