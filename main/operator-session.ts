import { hostname } from 'node:os';
import {
  failureOf,
  isRefusal,
  refusal,
  type Failure,
  type Operation,
  type Topic,
} from '../contract/core/index.ts';
import type { Stage } from '../contract/desktop/index.ts';
import { enrolmentSchema, type Enrolment } from '../contract/factors/index.ts';
import {
  sessions,
  type FactorNeeded,
  type Operator,
  type SignInStep,
} from '../contract/sessions/index.ts';
import { stations } from '../contract/stations/index.ts';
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

/** Who is at this console: nobody, an operator, or a visitor to whom the operator has handed it. */
export class OperatorSession {
  readonly #around: Surroundings;
  #operator: Operator | undefined;
  #enrolment: Enrolment | null = null;
  #following = new AbortController();

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  async resume(): Promise<void> {
    if (!(await this.#around.session.restore())) return this.#showSignedOut();
    await this.#enter().catch((error: unknown) => {
      if (!isRefusal(error, 'unauthorized')) throw error;
      return this.#end(failureOf(error));
    });
  }

  /** Keeps the tokens of a finished sign-in, so that the window sees only what it must ask next. */
  async advance(step: SignInStep): Promise<FactorNeeded | null> {
    if (step.state === 'factorNeeded') return step;
    this.#around.preferences.delete('isConfined');
    await this.#around.session.begin(step);
    await this.#enter();
    return null;
  }

  async signOut(): Promise<void> {
    this.stopFollowing();
    // If the service cannot be told, the tokens are still dropped here, and nobody else has them.
    const problem = await this.#around.session.call(sessions.signOut, {}).then(
      () => undefined,
      (error: unknown) =>
        isRefusal(error, 'unauthorized') ? undefined : refusal('signOutNotDelivered').failure,
    );
    await this.#end(problem);
  }

  async call(operation: Operation, input: Record<string, unknown>): Promise<unknown> {
    const caller = this.#following;
    const output = await this.#around.session
      .call(operation, input)
      .catch(async (error: unknown) => {
        if (isRefusal(error, 'unauthorized') && !caller.signal.aborted)
          await this.#end(failureOf(error));
        throw error;
      });
    if (operation.bridge === 'confines') this.#setConfined(enrolmentSchema.parse(output));
    if (operation.bridge === 'releases') this.#setConfined(null);
    return output;
  }

  stopFollowing(): void {
    this.#following.abort();
  }

  async #enter(): Promise<void> {
    const { gateway, session, show, changed } = this.#around;
    this.#operator = await session.call(sessions.operator, {});
    gateway.companyHostName = this.#operator.company.hostName;
    // Without this the console lacks only badge sign-in, which says why when it is tried.
    const station = await session
      .call(stations.register, { name: hostname().slice(0, 100) })
      .catch(() => undefined);
    if (station) show({ stationFingerprint: station.fingerprint });
    this.#showOperator();

    this.stopFollowing();
    this.#following = new AbortController();
    const listener = {
      connected: (isConnected: boolean) => show({ isConnected }),
      sessionEnded: (error: unknown) => void this.#end(failureOf(error)),
      changed: (topics: Topic[] | null) => {
        changed(topics);
        if (!topics || topics.includes('users')) void this.#reloadOperator(this.#following.signal);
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

  #setConfined(enrolment: Enrolment | null): void {
    this.#enrolment = enrolment;
    this.#around.preferences.set('isConfined', enrolment !== null);
    this.#showOperator();
  }

  #showOperator(): void {
    const operator = this.#operator;
    if (!operator) return;
    const isConfined = this.#around.preferences.get('isConfined');
    this.#around.show({
      stage: isConfined
        ? { name: 'confined', operator, enrolment: this.#enrolment }
        : { name: 'signedIn', operator },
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
