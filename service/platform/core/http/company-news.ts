// The audit log doubles as the outbox: a change and its record commit together, and every process
// that shares the database sees them.
import {
  auditEvents,
  logTopics,
  topicsOf,
  type AuditEvent,
  type Topic,
} from '#contract/platform/core';
import type { ReadContext } from '../context.ts';

/** What has changed in a company, read once for all who listen. */
export class CompanyNews {
  #latest: number | undefined;
  /** For each topic, where the log had got to when it last changed. */
  readonly #changedBy = new Map<Topic, number>();
  #reading: Promise<unknown> = Promise.resolve();

  /** Gives the number of the log's last record. */
  catchUp(context: ReadContext): Promise<number> {
    const reading = this.#reading.then(() => this.#read(context));
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  topicsAfter(sequence: number): Topic[] {
    return [...this.#changedBy].flatMap(([topic, at]) => (at > sequence ? topic : []));
  }

  async #read({ db }: ReadContext): Promise<number> {
    const head = await db.selectFrom('auditHeads').select('sequence').executeTakeFirstOrThrow();
    if (this.#latest !== undefined && head.sequence !== this.#latest) {
      const rows = await db
        .selectFrom('auditRecords')
        .select('event')
        .distinct()
        .where('sequence', '>', this.#latest)
        .where('outcome', '=', 'success')
        .execute();
      const known = rows
        .map(({ event }) => event)
        .filter((event): event is AuditEvent => event in auditEvents);
      for (const topic of [...logTopics, ...known.flatMap(topicsOf)])
        this.#changedBy.set(topic, head.sequence);
    }
    return (this.#latest = head.sequence);
  }
}
