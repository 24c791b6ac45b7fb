import { setTimeout as pause } from 'node:timers/promises';
import type { InlineConnection } from './sqlite-connection.ts';
import type { Threads } from './sqlite-threads.ts';

/** Another process asks for the lock each millisecond, and gets it only if it is free just then. */
const gap = { afterMs: 25, ms: 3 };

/** 40 MB. An import rewrites the same pages over and over, and a checkpoint copies each only once. */
const checkpointPages = 10_000;
const lookEveryMs = 50;
const retryAfterMs = 1000;
/** Few enough to be copied while the writers wait. */
const lastPages = 500;
const mostPasses = 4;

type Log = Record<'log' | 'checkpointed', number>;

/** Gives the one connection that writes to each caller in turn, and keeps its log short. */
export class Writer {
  readonly #connection: InlineConnection;
  readonly #threads: Threads;
  #queue = Promise.resolve();
  #heldMs = 0;
  #freedAt = 0;
  #nextLookAt = 0;
  #checkpoint: Promise<void> | undefined;

  constructor(connection: InlineConnection, threads: Threads) {
    this.#connection = connection;
    this.#threads = threads;
  }

  /** Resolves with the function that passes it on. */
  async take(): Promise<() => void> {
    const [earlier, own] = [this.#queue, Promise.withResolvers<undefined>()];
    this.#queue = own.promise;
    await earlier;
    const freeMs = performance.now() - this.#freedAt;
    if (freeMs < gap.ms && this.#heldMs > gap.afterMs) await pause(gap.ms - freeMs);
    if (freeMs >= gap.ms || this.#heldMs > gap.afterMs) this.#heldMs = 0;

    const takenAt = performance.now();
    return () => {
      this.#freedAt = performance.now();
      this.#heldMs += this.#freedAt - takenAt;
      own.resolve(undefined);
      this.#watchLog();
    };
  }

  async settle(): Promise<void> {
    this.#nextLookAt = Infinity;
    await this.#checkpoint;
    await this.#queue;
  }

  #watchLog(): void {
    if (this.#checkpoint || this.#freedAt < this.#nextLookAt) return;
    this.#nextLookAt = this.#freedAt + lookEveryMs;
    // Trouble with the disk is reported by the writes that it stops.
    this.#checkpoint = this.#shortenLog()
      .catch(() => false)
      .then((isShort) => {
        if (!isShort)
          this.#nextLookAt = Math.max(this.#nextLookAt, performance.now() + retryAfterMs);
        this.#checkpoint = undefined;
      });
  }

  /**
   * In a thread, since SQLite would do it within a commit. The log starts over only if all of it has
   * been copied when a write begins, so the writers wait for the last few pages.
   */
  async #shortenLog(): Promise<boolean> {
    const pages = (): Log | undefined =>
      this.#connection.run<Log>('pragma wal_checkpoint(noop)').rows[0];
    const copy = async (): Promise<Log | undefined> =>
      (await this.#threads.read<Log>({ text: 'pragma wal_checkpoint(passive)', parameters: [] }))
        .rows[0];

    if ((pages()?.log ?? 0) < checkpointPages) return true;
    for (let pass = 1, copied = 0; ; pass += 1) {
      const { log = -1, checkpointed = -1 } = (await copy()) ?? {};
      // A long read, such as a backup, still needs the rest. Or another process is at it.
      if (log < 0 || checkpointed < log) return false;
      if (log - copied < lastPages || pass === mostPasses) break;
      copied = log;
    }
    const passOn = await this.take();
    try {
      // Long reads may have every other thread, and no writer must wait for them.
      await this.#threads.read({ text: 'pragma wal_checkpoint(passive)', parameters: [] }, true);
    } finally {
      passOn();
    }
    return true;
  }
}
