import { randomBytes } from 'node:crypto';
import type { FromEmbeddedService, ToEmbeddedService } from '#contract/hosting/desktop';
import { refusal, Refusal } from '#contract/platform/core';
import { loadDataKey, type Profile } from '#native/keychain';
import { LogFile } from '../log-file.ts';
import { bundlePath } from '../paths.ts';
import type { Preferences } from '../preferences.ts';
import { Supervisor } from '../supervisor.ts';
import type { ServiceLink } from './gateway.ts';

interface EmbeddedOptions {
  profile: Profile;
  preferences: Preferences;
  databaseUrl: string | undefined;
  /** The service has stopped for good, whether or not it ever listened. */
  onFailure(error: unknown): void;
}

const mostFailedStarts = 3;

/** The identity service in a child process, on a loopback port. */
export class EmbeddedService implements ServiceLink {
  readonly launchSecret = randomBytes(32).toString('base64url');
  readonly log: LogFile;
  readonly #options: EmbeddedOptions;
  readonly #supervisor: Supervisor<ToEmbeddedService, FromEmbeddedService>;
  #listening = Promise.withResolvers<string>();
  #isListening = false;
  #isPastStart = false;

  constructor(options: EmbeddedOptions) {
    const { profile, preferences, databaseUrl } = options;
    this.#options = options;
    this.log = new LogFile(profile.folder, 'service');
    this.#supervisor = new Supervisor({
      name: 'Lanyard identity service',
      script: bundlePath('service/index.js'),
      log: this.log,
      onStart: () => {
        const port = preferences.get('port') ?? 0;
        this.#supervisor.send({
          kind: 'start',
          databaseFile: profile.databaseFile,
          databaseUrl,
          port,
          launchSecret: this.launchSecret,
        });
      },
      onMessage: (message) => void this.#heed(message).catch((error: unknown) => this.#fail(error)),
      onExit: (failures) => {
        this.#holdCalls();
        if (failures > mostFailedStarts) this.#fail(refusal('serviceCrashed'));
        return failures <= mostFailedStarts;
      },
    });
  }

  /**
   * The first call starts the service. Each waits through a restart: meanwhile another program could
   * hold the port, and must get no token.
   */
  address(): Promise<string> {
    if (!this.#isPastStart) this.#supervisor.start();
    this.#isPastStart = true;
    return this.#listening.promise;
  }

  async stop(): Promise<void> {
    this.#isPastStart = true;
    const farewell = this.#isListening ? ({ kind: 'stop' } as const) : undefined;
    this.#refuseCalls(refusal('serviceUnreachable'));
    await this.#supervisor.stop(farewell);
  }

  async #heed(message: FromEmbeddedService): Promise<void> {
    if (message.kind === 'failed') throw new Refusal(message.failure);
    if (message.kind === 'needsDataKey') {
      this.#supervisor.send({
        kind: 'dataKey',
        key: await loadDataKey(this.#options.profile, message),
      });
      return;
    }
    if (message.kind !== 'listening') return;
    const { preferences } = this.#options;
    if (preferences.get('port') !== message.port) preferences.set('port', message.port);
    this.#supervisor.markHealthy();
    this.#isListening = true;
    this.#listening.resolve(`http://127.0.0.1:${message.port}`);
  }

  #holdCalls(): void {
    if (this.#isListening) this.#listening = Promise.withResolvers();
    this.#isListening = false;
  }

  #refuseCalls(error: unknown): void {
    this.#holdCalls();
    // There may be no call waiting to hear of it.
    this.#listening.promise.catch(() => undefined);
    this.#listening.reject(error);
  }

  #fail(error: unknown): void {
    this.#refuseCalls(error);
    void this.#supervisor.stop();
    this.#options.onFailure(error);
  }
}
