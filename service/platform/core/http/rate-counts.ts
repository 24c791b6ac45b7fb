import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import { sql } from 'kysely';
import QuickLRU from 'quick-lru';
import type { Runtime } from '../runtime.ts';
import { minutes } from '../time.ts';

declare module '../database/tables.ts' {
  interface InstallationTables {
    rateCounts: { key: string; calls: number; endsAt: number };
  }
}

type Counted = Parameters<FastifyRateLimitStore['incr']>[1];

const window = minutes(1);

/** The calls that one instance may admit by itself before it goes to the database again. */
interface Allowance {
  /** The count that the last call was given, and the count up to which it may go. */
  current: number;
  upTo: number;
  size: number;
  endsAt: number;
  /** They are counted in the database only if more follow. */
  isFirst?: true;
}

/** Most addresses make a few calls and no more. This share of the limit costs them no statement. */
const shareAtFirst = 1 / 100;

/** Later ones are counted ahead. Each is this share of what is left, so little is lost if it goes unused. */
const shareOfRest = 1 / 20;

/** Counts calls in the database, so that a limit holds however many instances share the calls. */
export function sharedRateCounts({ installation, clock }: Runtime): FastifyRateLimitStoreCtor {
  let sweptAt = clock();
  const allowances = new QuickLRU<string, Allowance>({ maxSize: 10_000 });
  const renewals = new Map<string, Promise<void>>();

  async function renew(key: string, last: Allowance, max: number): Promise<void> {
    const now = clock();
    const size = Math.max(1, Math.floor(Math.min(last.size * 4, (max - last.upTo) * shareOfRest)));
    if (now > sweptAt + window) {
      sweptAt = now;
      await installation.deleteFrom('rateCounts').where('endsAt', '<=', now).execute();
    }
    // One that ends too far off was begun while the clock was ahead.
    const isOpen = sql`rate_counts.ends_at between ${now + 1} and ${now + 2 * window}`;
    const { calls, endsAt } = await installation
      .insertInto('rateCounts')
      .values({ key, calls: size + (last.isFirst ? last.size : 0), endsAt: now + window })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          calls: sql`excluded.calls + case when ${isOpen} then rate_counts.calls else 0 end`,
          endsAt: sql`case when ${isOpen} then rate_counts.ends_at else excluded.ends_at end`,
        }),
      )
      .returning(['calls', 'endsAt'])
      .executeTakeFirstOrThrow();
    // Past the limit there is nothing more to learn until the minute ends.
    const upTo = calls >= max ? Infinity : calls;
    allowances.set(key, { current: calls - size, upTo, size, endsAt });
  }

  async function count(key: string, max: number): Promise<{ current: number; ttl: number }> {
    for (;;) {
      const last = allowances.get(key);
      const ttl = (last?.endsAt ?? 0) - clock();
      if (!last || ttl <= 0 || ttl > 2 * window) {
        const size = Math.floor(max * shareAtFirst);
        allowances.set(key, {
          current: 0,
          upTo: size,
          size,
          endsAt: clock() + window,
          isFirst: true,
        });
      } else if (last.current < last.upTo) return { current: (last.current += 1), ttl };
      else {
        if (!renewals.has(key))
          renewals.set(
            key,
            renew(key, last, max).finally(() => renewals.delete(key)),
          );
        await renewals.get(key);
      }
    }
  }

  return class RateCounts implements FastifyRateLimitStore {
    incr(key: string, counted: Counted, _window = window, max = 0): void {
      count(key, max).then((result) => counted(null, result), counted);
    }

    child(): FastifyRateLimitStore {
      return this;
    }
  };
}
