import { hostname } from 'node:os';
import { biometricEnrolmentSchema } from '../contract/biometrics/index.ts';
import {
  failureOf,
  isRefusal,
  refusal,
  type Failure,
  type InputOf,
  type Operation,
  type OutputOf,
  type Topic,
} from '../contract/core/index.ts';
import type { Stage, Visit } from '../contract/desktop/index.ts';
import { turnSchema } from '../contract/epcs/index.ts';
import { enrolmentSchema } from '../contract/factors/index.ts';
import {
  sessions,
  type OpenStep,
  type Operator,
  type SignInStep,
} from '../contract/sessions/index.ts';
import { stations, type Station } from '../contract/stations/index.ts';
import type { Preferences } from './preferences.ts';
import type { Gateway } from './service/gateway.ts';
import { followLiveUpdates } from './service/live-updates.ts';
import type { Session } from './service/session.ts';

interface Surroundings {
  gateway: Gateway;
  session: Session;
  preferences: Preferences;

  show: (change: { stage?: Stage; isConnected?: boolean; stationFingerprint?: string }) => void;
  changed: (topics: Topic[] | null) => void;
}

const platforms: Partial<Record<NodeJS.Platform, Station['platform']>> = {
  win32: 'windows',
  darwin: 'mac',
  linux: 'linux',
};

export const thisStation = (): InputOf<typeof stations.register> => ({
  name: hostname().slice(0, 100),
  platform: platforms[process.platform],
});

type SignOutCause = InputOf<typeof sessions.signOut>['cause'];

const visitSchema = enrolmentSchema.or(biometricEnrolmentSchema).or(turnSchema);

/** Who is at this console: nobody, an operator, or a visitor to whom the operator has handed it. */
export class OperatorSession {
  readonly #around: Surroundings;
  #operator: Operator | undefined;
  #enrolment: Visit | null = null;
  #following = new AbortController();

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  async resume(): Promise<void> {
    if (!(await this.#around.session.restore())) return this.#showSignedOut();
    await this.#enter({ isFresh: false }).catch((error: unknown) => {
      if (!isRefusal(error, 'unauthorized')) throw error;
      return this.#end(failureOf(error));
    });
  }

  /** Keeps the tokens of a finished sign-in, so that the window sees only what it must ask next. */
  async advance(step: SignInStep): Promise<OpenStep | null> {
    if (step.state !== 'signedIn') return step;
    // At a change of operator, the one who locked the screen is signed out first.
    if (this.#operator) await this.#tellServiceOfSignOut('takeOver');
    await this.#around.session.begin(step);
    await this.#enter({ isFresh: true });
    return null;
  }

  /** Anyone can press Sign out on the lock screen, so that is not logged as the operator's act. */
  async signOut(cause?: SignOutCause): Promise<void> {
    const isLocked = this.#around.preferences.get('barrier') === 'locked';
    await this.#end(
      await this.#tellServiceOfSignOut(cause ?? (isLocked ? 'lockScreen' : undefined)),
    );
  }

  lock(): void {
    this.#setBarrier('locked');
  }

  /** If the service cannot be told, the tokens are still dropped here, and nobody else has them. */
  #tellServiceOfSignOut(cause: SignOutCause): Promise<Failure | undefined> {
    this.stopFollowing();
    return this.#around.session.call(sessions.signOut, { cause }).then(
      () => undefined,
      (error: unknown) =>
        isRefusal(error, 'unauthorized') ? undefined : refusal('signOutNotDelivered').failure,
    );
  }

  async call<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
  ): Promise<OutputOf<Declared>> {
    const caller = this.#following;
    const output = await this.#around.session
      .call(operation, input)
      .catch(async (error: unknown) => {
        if (isRefusal(error, 'unauthorized') && !caller.signal.aborted)
          await this.#end(failureOf(error));
        throw error;
      });
    if (operation.bridge === 'confines') this.#setBarrier('confined', visitSchema.parse(output));
    if (operation.bridge === 'releases') this.#setBarrier(undefined);
    return output;
  }

  stopFollowing(): void {
    this.#following.abort();
  }

  async #enter({ isFresh }: { isFresh: boolean }): Promise<void> {
    const { gateway, session, show, changed } = this.#around;
    this.#operator = await session.call(sessions.operator, {});
    gateway.companyHostName = this.#operator.company.hostName;
    // Without this the console lacks only badge sign-in, which says why when it is tried.
    const station = await session.call(stations.register, thisStation()).catch(() => undefined);
    if (station) show({ stationFingerprint: station.fingerprint });
    if (isFresh) this.#setBarrier(undefined);
    else this.#showOperator();

    this.stopFollowing();
    this.#following = new AbortController();
    const listener = {
      connected: (isConnected: boolean) => show({ isConnected }),
      sessionEnded: (error: unknown) => void this.#end(failureOf(error)),
      changed: (topics: Topic[] | null) => {
        changed(topics);
        if (!topics || topics.includes('sessions'))
          void this.#reloadOperator(this.#following.signal);
      },
    };
    void followLiveUpdates(gateway, session, listener, this.#following.signal);
  }

  async #reloadOperator(stopped: AbortSignal): Promise<void> {
    const operator = await this.#around.session.call(sessions.operator, {}).catch(() => undefined);
    if (!operator || stopped.aborted || JSON.stringify(operator) === JSON.stringify(this.#operator))
      return;
    this.#operator = operator;
    this.#showOperator();
  }

  #setBarrier(barrier: 'confined' | 'locked' | undefined, enrolment: Visit | null = null): void {
    const { preferences } = this.#around;
    this.#enrolment = enrolment;
    if (barrier) preferences.set('barrier', barrier);
    else preferences.delete('barrier');
    this.#showOperator();
  }

  #showOperator(): void {
    const operator = this.#operator;
    if (!operator) return;
    const name = this.#around.preferences.get('barrier') ?? 'signedIn';
    this.#around.show({
      stage:
        name === 'confined' ? { name, operator, enrolment: this.#enrolment } : { name, operator },
    });
  }

  #showSignedOut(ended?: Failure): void {
    this.#around.show({
      stage: { name: 'signedOut', ended },
      isConnected: true,
    });
  }

  async #end(reason?: Failure): Promise<void> {
    this.stopFollowing();
    this.#operator = undefined;
    this.#enrolment = null;
    await this.#around.session.forget();
    this.#showSignedOut(reason);
  }
}
