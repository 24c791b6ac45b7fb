import { hostname } from 'node:os';
import { turnSchema } from '#contract/epcs';
import { switching } from '#contract/hosting/customers';
import type { ConsoleState, Visit } from '#contract/hosting/desktop';
import { biometricEnrolmentSchema } from '#contract/methods/biometrics';
import { stations, type Station } from '#contract/people/stations';
import {
  failureOf,
  isRefusal,
  refusal,
  whileSwitched,
  type Failure,
  type InputOf,
  type Operation,
  type OutputOf,
  type Topic,
} from '#contract/platform/core';
import { enrolmentSchema } from '#contract/sign-in/factors';
import {
  sessions,
  type OpenStep,
  type Operator,
  type SignInStep,
} from '#contract/sign-in/sessions';
import type { Preferences } from './preferences.ts';
import { CustomerSwitch } from './service/customer-switch.ts';
import type { Gateway } from './service/gateway.ts';
import { followLiveUpdates } from './service/live-updates.ts';
import type { Session } from './service/session.ts';

interface Surroundings {
  gateway: Gateway;
  session: Session;
  preferences: Preferences;

  show: (change: Partial<ConsoleState>) => void;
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
  /** As their own company knows them, even while they manage a customer. */
  #operator: Operator | undefined;
  #customer: CustomerSwitch | undefined;
  #enrolment: Visit | null = null;
  #following = new AbortController();

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  async resume(): Promise<void> {
    const { preferences, session } = this.#around;
    if (preferences.get('isSignedOut') || !(await session.restore())) return this.#showSignedOut();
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
    this.#around.preferences.delete('isSignedOut');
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

  async switchTo(hostName: string): Promise<void> {
    await this.#enterCustomer(hostName);
    this.#showOperator({ switchEnded: null });
  }

  async switchBack(): Promise<void> {
    const leaving = this.#leaveCustomer();
    this.#showOperator();
    await leaving;
  }

  async #enterCustomer(hostName: string): Promise<void> {
    const { gateway, session, preferences } = this.#around;
    const caller = this.#following;
    const customer = await CustomerSwitch.enter(gateway, session, hostName);
    // They may have signed out while the answer was on its way.
    if (caller.signal.aborted) throw refusal('notAllowedNow');
    this.#customer?.stopFollowing();
    this.#customer = customer;
    preferences.set('customerHostName', hostName);
    customer.follow({
      connected: () => undefined,
      changed: (topics) => this.#hear(topics),
      sessionEnded: () => this.#loseCustomer(customer),
    });
  }

  /** The token is dropped at once, whether or not the service can be told. */
  async #leaveCustomer(): Promise<void> {
    if (this.#dropCustomer())
      await this.#around.session.call(switching.leave, {}).catch(() => undefined);
  }

  #loseCustomer(customer: CustomerSwitch): void {
    if (customer !== this.#customer) return;
    this.#dropCustomer();
    const switchEnded = refusal('switchEnded', { name: customer.company.companyName }).failure;
    this.#showOperator({ switchEnded });
  }

  #dropCustomer(): CustomerSwitch | undefined {
    const { preferences } = this.#around;
    const customer = this.#customer;
    customer?.stopFollowing();
    if (customer) this.#enrolment = null;
    this.#customer = undefined;
    if (preferences.has('customerHostName')) preferences.delete('customerHostName');
    return customer;
  }

  /** If the service cannot be told, the tokens are still dropped here, and nobody else has them. */
  async #tellServiceOfSignOut(cause: SignOutCause): Promise<Failure | undefined> {
    this.stopFollowing();
    // Still in the customer, so that no call of its screen goes to the person's own company.
    if (this.#customer) await this.#around.session.call(switching.leave, {}).catch(() => undefined);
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
    const isPersonal = whileSwitched(operation) === 'atHome';
    const customer = isPersonal ? undefined : this.#customer;
    const output = await (customer ?? this.#around.session)
      .call(operation, input)
      .catch(async (error: unknown) => {
        if (!isRefusal(error, 'unauthorized') || caller.signal.aborted) throw error;
        if (customer) this.#loseCustomer(customer);
        else await this.#end(failureOf(error));
        throw error;
      });
    // One company's answer must not reach a screen that now shows another.
    if (!isPersonal && customer !== this.#customer) throw refusal('notAllowedNow');
    if (operation.bridge === 'confines') this.#setBarrier('confined', visitSchema.parse(output));
    if (operation.bridge === 'releases') this.#setBarrier(undefined);
    return output;
  }

  stopFollowing(): void {
    this.#following.abort();
    this.#customer?.stopFollowing();
  }

  async #enter({ isFresh }: { isFresh: boolean }): Promise<void> {
    const { gateway, session, preferences, show } = this.#around;
    const customerHostName = isFresh ? undefined : preferences.get('customerHostName');
    this.#operator = await session.call(sessions.operator, {});
    gateway.companyHostName = this.#operator.company.hostName;
    // Without this the console lacks only badge sign-in, which says why when it is tried.
    const station = await session.call(stations.register, thisStation()).catch(() => undefined);
    show({ switchEnded: null, ...(station && { stationFingerprint: station.fingerprint }) });

    this.stopFollowing();
    this.#following = new AbortController();
    this.#dropCustomer();
    if (customerHostName) await this.#enterCustomer(customerHostName).catch(() => undefined);
    if (isFresh) this.#setBarrier(undefined);
    else this.#showOperator();

    const listener = {
      connected: (isConnected: boolean) => show({ isConnected }),
      sessionEnded: (error: unknown) => void this.#end(failureOf(error)),
      changed: (topics: Topic[] | null) => this.#hear(topics),
    };
    void followLiveUpdates(gateway, session, listener, this.#following.signal);
  }

  #hear(topics: Topic[] | null): void {
    this.#around.changed(topics);
    if (!topics || topics.includes('sessions')) void this.#reloadOperator(this.#following.signal);
  }

  get #seated(): Operator | undefined {
    return this.#operator && (this.#customer?.seat(this.#operator) ?? this.#operator);
  }

  async #reloadOperator(stopped: AbortSignal): Promise<void> {
    const before = JSON.stringify(this.#seated);
    await this.#customer?.reload();
    const operator = await this.#around.session.call(sessions.operator, {}).catch(() => undefined);
    if (!operator || stopped.aborted) return;
    this.#operator = operator;
    if (JSON.stringify(this.#seated) !== before) this.#showOperator();
  }

  #setBarrier(barrier: 'confined' | 'locked' | undefined, enrolment: Visit | null = null): void {
    const { preferences } = this.#around;
    this.#enrolment = enrolment;
    if (barrier) preferences.set('barrier', barrier);
    else preferences.delete('barrier');
    this.#showOperator();
  }

  #showOperator(also: Partial<ConsoleState> = {}): void {
    const operator = this.#seated;
    if (!operator) return;
    const name = this.#around.preferences.get('barrier') ?? 'signedIn';
    this.#around.show({
      ...also,
      stage:
        name === 'confined' ? { name, operator, enrolment: this.#enrolment } : { name, operator },
    });
  }

  #showSignedOut(ended?: Failure): void {
    const { preferences, show } = this.#around;
    show({ stage: { name: 'signedOut', ended }, isConnected: true });
    if (!preferences.get('isSignedOut')) preferences.set('isSignedOut', true);
  }

  async #end(reason?: Failure): Promise<void> {
    this.stopFollowing();
    this.#operator = undefined;
    this.#enrolment = null;
    this.#dropCustomer();
    await this.#around.session.forget();
    this.#showSignedOut(reason);
  }
}
