// Tells time that has passed from a clock that has jumped, by comparing it with the computer's uptime.
import type { InstallationDb } from './database/tables.ts';
import { days, hours, minutes } from './time.ts';

export type Clock = () => number;

interface ClockMark {
  /** What the clock would have read at `readAt`, had it not jumped. */
  settledAt: number;
  readAt: number;
  /** What it read when the jump was noticed. Null while the two above agree. */
  jumpedAt: number | null;
  needsConfirming: number;
}

declare module './database/tables.ts' {
  interface InstallationTables {
    clockMarks: ClockMark & { id: 1 };
  }
}

export interface ClockReading {
  now: number;
  expected: number;
  /** The earlier of the two. Whatever cannot be undone goes by this. */
  settledNow: number;
  /** The jump cannot be a desk that was switched off for a night or a weekend. */
  needsConfirming: boolean;
}

/** What was stored under a wrong clock, and how it is put right. */
export interface ClockMends {
  /** Either reading may be the wrong one, so this may only end waits. */
  wentBack(installation: InstallationDb, now: number): Promise<void>;
  /** Nothing later than `now` can have happened yet. */
  wasAhead(installation: InstallationDb, now: number): Promise<void>;
  wasBehind(
    installation: InstallationDb,
    now: number,
    read: [from: number, to: number],
  ): Promise<void>;
}

const tolerance = minutes(10);
const storeEvery = minutes(1);
const longestBreak = days(4);

/** A break counts once the clock has kept to it for this long. */
const settlesAfter = hours(12);

const settledMark = (now: number): ClockMark => ({
  ...{ settledAt: now, readAt: now, jumpedAt: null, needsConfirming: 0 },
});

/** The time while the service was stopped is not known, so a start looks like a jump too. */
function nextMark(before: ClockMark, elapsed: number, now: number, isStart: boolean): ClockMark {
  const readAt = before.readAt + elapsed;
  const isSteady = Math.abs(now - readAt) <= tolerance;
  // A later break counts towards that, or a desk that is on for an hour each day would never catch up.
  const hasLasted =
    !before.needsConfirming &&
    (isSteady || isStart) &&
    now - (before.jumpedAt ?? now) >= settlesAfter;
  const settledAt = hasLasted ? readAt : before.settledAt + elapsed;
  if (Math.abs(now - settledAt) <= tolerance) return settledMark(now);

  const isBreak =
    (isSteady || isStart) &&
    !before.needsConfirming &&
    now > settledAt &&
    now - settledAt <= longestBreak;
  const jumpedAt = isSteady ? (before.jumpedAt ?? now) : now;
  return { settledAt, readAt: now, jumpedAt, needsConfirming: Number(!isBreak) };
}

export class ClockWatch {
  readonly #installation: InstallationDb;
  readonly #clock: Clock;
  readonly #uptime: Clock;
  readonly #mends: ClockMends | undefined;
  #last: { mark: ClockMark; uptime: number } | undefined;
  #looking: Promise<void> | undefined;

  constructor(installation: InstallationDb, clock: Clock, uptime: Clock, mends?: ClockMends) {
    [this.#installation, this.#clock, this.#uptime, this.#mends] = [
      installation,
      clock,
      uptime,
      mends,
    ];
  }

  /** As of the last look. */
  get reading(): ClockReading {
    const now = this.#clock();
    const jump = this.#last ? this.#last.mark.readAt - this.#last.mark.settledAt : 0;
    return {
      ...{ now, expected: now - jump, settledNow: Math.min(now, now - jump) },
      needsConfirming: this.#last?.mark.needsConfirming === 1,
    };
  }

  /** Goes to the database only once the clock has moved by that much, either way. */
  async look(movedBy = storeEvery): Promise<ClockReading> {
    const hasMoved = (): boolean =>
      !this.#last || Math.abs(this.#clock() - this.#last.mark.readAt) >= movedBy;
    if (hasMoved()) await this.#looking;
    if (hasMoved())
      await (this.#looking ??= this.#compare().finally(() => (this.#looking = undefined)));
    return this.reading;
  }

  async confirm(): Promise<void> {
    const { now, expected } = await this.look();
    if (now < expected) await this.#mends?.wasAhead(this.#installation, now);
    await this.#store(settledMark(this.#clock()), this.#uptime());
  }

  async #store(mark: ClockMark, uptime: number): Promise<void> {
    await this.#installation
      .insertInto('clockMarks')
      .values({ id: 1, ...mark })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(mark))
      .execute();
    this.#last = { mark, uptime };
  }

  async #newestRecordAt(): Promise<number | undefined> {
    const newest = await this.#installation
      .selectFrom('auditHeads as head')
      .innerJoin('auditRecords as record', (join) =>
        join
          .onRef('record.companyId', '=', 'head.companyId')
          .onRef('record.sequence', '=', 'head.sequence'),
      )
      .select(({ fn }) => fn.max<number | null>('at').as('at'))
      .executeTakeFirst();
    return newest?.at ?? undefined;
  }

  async #compare(): Promise<void> {
    const [installation, last] = [this.#installation, this.#last];
    // The command leaves no mark, so a start also goes by what was last logged.
    const loggedAt = last ? undefined : await this.#newestRecordAt();
    const stored = await installation.selectFrom('clockMarks').selectAll().executeTakeFirst();
    // Together, or a wait for the database between them would look like a jump.
    const [now, uptime] = [this.#clock(), this.#uptime()];
    const before = stored ?? settledMark(loggedAt ?? now);
    // A mark that another instance has written since is at most a minute old.
    const elapsed = last?.mark.readAt === before.readAt ? uptime - last.uptime : 0;

    const next = nextMark(before, elapsed, now, !last);

    const wentBack = now < Math.max(last?.mark.readAt ?? before.readAt, loggedAt ?? 0) - storeEvery;
    if (wentBack) {
      await this.#mends?.wentBack(installation, now);
      await this.#mends?.wasAhead(installation, Math.max(now, next.settledAt));
    }
    if (
      before.jumpedAt !== null &&
      before.readAt < before.settledAt &&
      now > before.readAt + elapsed + tolerance
    )
      await this.#mends?.wasBehind(installation, now, [
        before.jumpedAt - tolerance,
        before.readAt + tolerance,
      ]);
    await this.#store(next, uptime);
  }
}
