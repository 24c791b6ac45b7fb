import { switching } from '#contract/hosting/customers';
import type { InputOf, Operation, OutputOf } from '#contract/platform/core';
import type { Operator } from '#contract/sign-in/sessions';
import type { Gateway } from './gateway.ts';
import { followLiveUpdates, type LiveListener } from './live-updates.ts';
import type { Session } from './session.ts';

type Standing = OutputOf<typeof switching.standing>;

/** A session's stay in a customer. Its token is kept here alone, and never stored. */
export class CustomerSwitch {
  readonly #gateway: Gateway;
  readonly #token: string;
  readonly #following = new AbortController();
  #standing: Standing;

  private constructor(gateway: Gateway, token: string, standing: Standing) {
    this.#gateway = gateway;
    this.#token = token;
    this.#standing = standing;
  }

  static async enter(
    gateway: Gateway,
    session: Session,
    hostName: string,
  ): Promise<CustomerSwitch> {
    const { token } = await session.call(switching.enter, { companyHostName: hostName });
    return new CustomerSwitch(gateway, token, await gateway.call(switching.standing, {}, token));
  }

  get company(): Standing['company'] {
    return this.#standing.company;
  }

  /** The person as the window shows them while they are here. */
  seat(home: Operator): Operator {
    const { companyName, hostName } = home.company;
    const switchedFrom = { companyName, hostName };
    return { ...home, ...this.#standing, switchedFrom, isEnroller: false, isPrescriber: false };
  }

  call<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
  ): Promise<OutputOf<Declared>> {
    return this.#gateway.call(operation, input, this.#token);
  }

  async reload(): Promise<void> {
    this.#standing = await this.call(switching.standing, {}).catch(() => this.#standing);
  }

  follow(listener: LiveListener): void {
    const credential: Pick<Session, 'withToken'> = { withToken: (attempt) => attempt(this.#token) };
    void followLiveUpdates(this.#gateway, credential, listener, this.#following.signal);
  }

  stopFollowing(): void {
    this.#following.abort();
  }
}
