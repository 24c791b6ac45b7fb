import { hostname } from 'node:os';
import { productVersion } from '#contract/platform/core';
import type { Instance } from '#contract/platform/server';
import { hours, isoTime, type ReadContext, type Runtime } from '#service/platform/core';

declare module '#service/platform/core' {
  interface InstallationTables {
    instances: { name: string; version: string; startedAt: number; seenAt: number };
  }
}

export const reportEveryMs = 15_000;
const silentAfterMs = 3 * reportEveryMs;

/** Long enough to be noticed. A container that is replaced comes back under another name. */
const listedForMs = hours(1);

/** This instance's line in the list that all of them keep. */
export class Presence {
  /** With the port, so that one that starts again takes over its old line. */
  readonly name: string;
  readonly #runtime: Runtime;
  readonly #startedAt: number;

  constructor(runtime: Runtime, port: number) {
    this.name = `${hostname()}:${port}`;
    this.#runtime = runtime;
    this.#startedAt = runtime.clock();
  }

  async report(): Promise<void> {
    const { installation, clock } = this.#runtime;
    const line = { version: productVersion, startedAt: this.#startedAt, seenAt: clock() };
    await installation
      .insertInto('instances')
      .values({ name: this.name, ...line })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(line))
      .execute();
    await installation
      .deleteFrom('instances')
      .where('seenAt', '<', line.seenAt - listedForMs)
      .execute();
  }

  async leave(): Promise<void> {
    const { installation } = this.#runtime;
    await installation.deleteFrom('instances').where('name', '=', this.name).execute();
  }

  async list({ installation, now }: ReadContext): Promise<Instance[]> {
    const own = { name: this.name, version: productVersion, startedAt: this.#startedAt };
    const others = await installation
      .selectFrom('instances')
      .selectAll()
      .where('name', '!=', this.name)
      .where('seenAt', '>=', now - listedForMs)
      .orderBy('name')
      .execute();
    return [{ ...own, seenAt: now }, ...others].map((row) => ({
      ...row,
      startedAt: isoTime(row.startedAt),
      seenAt: isoTime(row.seenAt),
      isAnswering: row.seenAt > now - silentAfterMs,
      isThisOne: row.name === this.name,
    }));
  }
}
