import { isRefusal } from '#contract/platform/core';
import { agent, checkInSeconds } from '#contract/sync/devices';
import type { LogFile } from '../log-file.ts';
import type { Gateway } from '../service/gateway.ts';
import { carryOut, type Machine } from './carry-out.ts';

/** Asks the service for this station's commands and carries them out, whoever is signed in. */
export class StationAgent {
  readonly #gateway: Gateway;
  readonly #machine: Machine;
  readonly #log: LogFile;
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;

  constructor(gateway: Gateway, machine: Machine, log: LogFile) {
    this.#gateway = gateway;
    this.#machine = machine;
    this.#log = log;
  }

  start(): void {
    this.#timer ??= setInterval(() => this.look(), checkInSeconds * 1000);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** One round runs at a time, so that commands keep their order. */
  look(): void {
    if (this.#isBusy) return;
    this.#isBusy = true;
    void this.#obey()
      .catch((error: unknown) => {
        // A service that is away is simply asked again.
        if (!isRefusal(error)) this.#log.fault(error);
      })
      .finally(() => (this.#isBusy = false));
  }

  async #obey(): Promise<void> {
    const gateway = this.#gateway;
    while (this.#timer && (await gateway.call(agent.checkIn, {})).hasCommands) {
      for (const { commandId, commandType } of (await gateway.call(agent.fetch, {})).rows) {
        this.#log.append(`${JSON.stringify({ time: Date.now(), commandId, commandType })}\n`);
        // A report that is lost must not cost the next command, which may be a Lock.
        await carryOut(this.#machine, commandType, (outcome) =>
          gateway.call(agent.report, { commandId, ...outcome }),
        ).catch((error: unknown) => this.#log.fault(error));
      }
    }
  }
}
