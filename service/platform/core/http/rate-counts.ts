import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import { sql } from 'kysely';
import type { Runtime } from '../runtime.ts';
import { minutes } from '../time.ts';

declare module '../database/tables.ts' {
  interface InstallationTables {
    rateCounts: { key: string; calls: number; endsAt: number };
  }
}

type Counted = Parameters<FastifyRateLimitStore['incr']>[1];

const window = minutes(1);

/** Counts calls in the database, so that a limit holds however many instances share the calls. */
export function sharedRateCounts({ installation, clock }: Runtime): FastifyRateLimitStoreCtor {
  let sweptAt = clock();

  async function count(key: string): Promise<{ current: number; ttl: number }> {
    const now = clock();
    if (now > sweptAt + window) {
      sweptAt = now;
      await installation.deleteFrom('rateCounts').where('endsAt', '<=', now).execute();
    }
    // One that ends too far off was begun while the clock was ahead.
    const isOpen = sql`rate_counts.ends_at between ${now + 1} and ${now + 2 * window}`;
    const { calls, endsAt } = await installation
      .insertInto('rateCounts')
      .values({ key, calls: 1, endsAt: now + window })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          calls: sql`case when ${isOpen} then rate_counts.calls + 1 else 1 end`,
          endsAt: sql`case when ${isOpen} then rate_counts.ends_at else excluded.ends_at end`,
        }),
      )
      .returning(['calls', 'endsAt'])
      .executeTakeFirstOrThrow();
    return { current: calls, ttl: endsAt - now };
  }

  return class RateCounts implements FastifyRateLimitStore {
    incr(key: string, counted: Counted): void {
      count(key).then((result) => counted(null, result), counted);
    }

    child(): FastifyRateLimitStore {
      return this;
    }
  };
}
