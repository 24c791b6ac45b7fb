import { net } from 'electron';
import { randomUUID, type KeyObject } from 'node:crypto';
import {
  apiLevel,
  eventsPath,
  headers,
  readEnvelope,
  refusal,
  Refusal,
  requestFor,
  translated,
  type InputOf,
  type Operation,
  type OutputOf,
} from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import type { Profile } from '#native/keychain';
import { pinnedTo } from './pairing.ts';
import { loadStationKey, stationHeaders } from './station-key.ts';

/** Where the service is. Only the embedded one has a launch secret. */
export interface ServiceLink {
  address(): Promise<string>;
  launchSecret?: string;
  /** Of the one certificate that a paired console accepts. */
  fingerprint?: string | undefined;
}

const callTimeoutMs = 30_000;

/** Main's one way to the service. It uses Electron's network, so proxies and company CAs apply. */
export class Gateway {
  companyHostName = '';
  readonly #link: ServiceLink;
  readonly #profile: Profile;
  readonly #network: Pick<typeof net, 'fetch'>;
  readonly #deviceId: string;
  readonly #correlationId = randomUUID();
  #stationKey: Promise<KeyObject | null> | undefined;

  constructor(link: ServiceLink, profile: Profile) {
    this.#link = link;
    this.#profile = profile;
    this.#network = link.fingerprint ? pinnedTo(link.fingerprint) : net;
    this.#deviceId = profile.id;
  }

  address(): Promise<string> {
    return this.#link.address();
  }

  async call<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
    accessToken?: string,
  ): Promise<OutputOf<Declared>> {
    const address = await this.#link.address();
    const { method, path, body } = requestFor(operation, input);
    const key =
      body && (await (this.#stationKey ??= loadStationKey(this.#profile).catch(() => null)));
    const bodyHeaders = body && {
      'content-type': 'application/json',
      ...(key && stationHeaders(key, { path, body }, Date.now())),
    };

    // The window reads again at every change by anyone. It reports a person's own activity itself.
    const isBackground = !operation.audit && operation.name !== sessions.keepAlive.name;
    const { status, text } = await this.#fetch(address + path, accessToken, {
      method,
      body,
      headers: { ...bodyHeaders, ...(isBackground && { [headers.background]: '1' }) },
      signal: AbortSignal.timeout(callTimeoutMs),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch((error: unknown) => {
        throw this.#unreachable(address, error);
      });
    const result = readEnvelope(text);
    // A proxy's own page, while no instance behind it answers.
    if (!result && status >= 502) throw this.#unreachable(address, `HTTP ${status}`);
    if (!result) throw refusal('notLanyard', { address });
    if (!result.ok) throw new Refusal(translated(result.failure));
    return result.value as OutputOf<Declared>;
  }

  async openEvents(
    accessToken: string,
    signal: AbortSignal,
  ): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
    const response = await this.#fetch((await this.#link.address()) + eventsPath, accessToken, {
      headers: {},
      signal,
    });
    if (response.ok && response.body) return response.body;
    throw refusal(response.status === 401 ? 'unauthorized' : 'serviceUnreachable');
  }

  #fetch(
    url: string,
    accessToken: string | undefined,
    init: RequestInit & { headers: Record<string, string> },
  ): Promise<Response> {
    const { launchSecret } = this.#link;
    return this.#network.fetch(url, {
      ...init,
      cache: 'no-store',
      credentials: 'omit',
      // A redirect could lead a token to another host, or off HTTPS.
      redirect: 'error',
      headers: {
        ...init.headers,
        [headers.trace]: randomUUID(),
        [headers.correlation]: this.#correlationId,
        [headers.device]: this.#deviceId,
        [headers.company]: this.companyHostName,
        [headers.apiLevel]: String(apiLevel),
        ...(launchSecret && { [headers.launchSecret]: launchSecret }),
        ...(accessToken && { authorization: `Bearer ${accessToken}` }),
      },
    });
  }

  #unreachable(address: string, error: unknown): Refusal {
    if (this.#link.launchSecret) return refusal('serviceUnreachable');
    const cause = (error instanceof Error ? error.message : String(error)).replace('net::', '');
    // Chromium reports the pin's refusal as a plain failure.
    if (this.#link.fingerprint && cause === 'ERR_FAILED')
      return refusal('pairedCertificateChanged', { address });
    return refusal(cause.includes('ERR_CERT') ? 'certificateRefused' : 'serverUnreachable', {
      address,
      cause,
    });
  }
}
