import { setTimeout as pause } from 'node:timers/promises';
import type { ConsoleState } from '#contract/hosting/desktop';
import { companies } from '#contract/platform/companies';
import { isRefusal, refusal } from '#contract/platform/core';
import type { Profile } from '#native/keychain';
import type { MachinePolicy } from './machine-policy.ts';
import type { Preferences } from './preferences.ts';
import { Gateway } from './service/gateway.ts';
import { sharedDeskFingerprint } from './service/pairing.ts';

export interface Server {
  address: string;
  /** Of a shared desk's certificate. */
  fingerprint?: string | undefined;
}

type ReadPolicy = () => Pick<MachinePolicy, 'serverAddress' | 'allowEmbeddedService'>;

const askAgainMs = 3000;

export const isAway = (error: unknown): boolean =>
  isRefusal(error, 'serverUnreachable', 'databaseAway');

/** The server that this desk uses: the one that its administrator has set, or else the one it joined. */
export class ServerChoice {
  readonly #profile: Profile;
  readonly #preferences: Preferences;
  readonly #policy: ReadPolicy;

  constructor(profile: Profile, preferences: Preferences, policy: ReadPolicy) {
    [this.#profile, this.#preferences, this.#policy] = [profile, preferences, policy];
  }

  /** A null address stands for the embedded service. */
  get state(): Pick<ConsoleState, 'serverAddress' | 'isServerManaged' | 'allowsEmbedded'> {
    const { serverAddress: managed, allowEmbeddedService } = this.#policy();
    return {
      serverAddress: managed ?? this.#preferences.get('serverAddress') ?? null,
      isServerManaged: managed !== undefined,
      allowsEmbedded: allowEmbeddedService && managed === undefined,
    };
  }

  gatewayTo(address: string): Gateway {
    const isJoined =
      !this.state.isServerManaged && address === this.#preferences.get('serverAddress');
    const fingerprint = isJoined ? this.#preferences.get('serverFingerprint') : undefined;
    return this.#gateway({ address, fingerprint });
  }

  /** Where the server is a shared desk, it joins nothing yet, and gives the fingerprint to compare. */
  async join(server: Server): Promise<{ fingerprint: string } | null> {
    const { address } = server;
    this.#refuseIfManaged();
    try {
      const { isSetUp } = await this.#gateway(server).call(companies.handshake, {});
      if (!isSetUp) throw refusal('notSetUp');
    } catch (error) {
      const fingerprint =
        isRefusal(error, 'certificateRefused') && (await sharedDeskFingerprint(address));
      if (fingerprint) return { fingerprint };
      throw isRefusal(error, 'unknownRoute') ? refusal('notLanyard', { address }) : error;
    }
    if (server.fingerprint) this.#preferences.set('serverFingerprint', server.fingerprint);
    else this.#preferences.delete('serverFingerprint');
    this.#preferences.set('serverAddress', address);
    return null;
  }

  forget(): void {
    this.#refuseIfManaged();
    for (const name of ['serverAddress', 'serverFingerprint', 'companyHostName'] as const)
      this.#preferences.delete(name);
  }

  /** True once the server answers, and false as soon as nobody is waiting for it. */
  async comesBack(address: string, isAwaited: () => boolean): Promise<boolean> {
    const gateway = this.gatewayTo(address);
    for (;;) {
      await pause(askAgainMs);
      if (!isAwaited()) return false;
      const outcome = await gateway.call(companies.handshake, {}).catch((error: unknown) => error);
      if (!isAway(outcome)) return isAwaited();
    }
  }

  #gateway({ address, fingerprint }: Server): Gateway {
    return new Gateway({ address: () => Promise.resolve(address), fingerprint }, this.#profile);
  }

  #refuseIfManaged(): void {
    if (this.state.isServerManaged) throw refusal('serverIsManaged');
  }
}
