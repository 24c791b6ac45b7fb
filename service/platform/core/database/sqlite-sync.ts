// SQLite would wait for the disk inside each commit, and the whole thread with it. So it is told not
// to, and each writer waits here instead, before it answers. One sync serves all who are waiting.
import { closeSync, existsSync, fdatasync, openSync } from 'node:fs';
import { promisify } from 'node:util';

export class LogSync {
  readonly #file: string;
  #last = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(databaseFile: string) {
    this.#file = `${databaseFile}-wal`;
  }

  /** Resolves once all that has been committed so far is on the disk. */
  reached(): Promise<void> {
    // A sync that is under way may have begun before the caller's commit.
    this.#next ??= this.#last.then(() => {
      this.#next = undefined;
      return this.#sync();
    });
    this.#last = this.#next.catch(() => undefined);
    return this.#next;
  }

  async #sync(): Promise<void> {
    // A restore fills its file without a log, and SQLite then syncs by itself.
    if (!existsSync(this.#file)) return;
    // SQLite holds no lock on the log. Closing any other of its files would drop this process's locks.
    const log = openSync(this.#file, 'r+');
    try {
      await promisify(fdatasync)(log);
    } catch (cause) {
      throw new Error('The change was made, but the disk did not confirm that it has it.', {
        cause,
      });
    } finally {
      closeSync(log);
    }
  }
}
