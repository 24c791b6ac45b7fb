// What is redone once a wrong clock is right again. The audit log keeps the times that it was given.
import { sql } from 'kysely';
import {
  days,
  hours,
  minutes,
  type ClockMends,
  type CompanyTables,
  type InstallationDb,
  type InstallationTables,
} from '#service/platform/core';

type Tables = CompanyTables & InstallationTables;
type Column = { [Table in keyof Tables]: [Table, keyof Tables[Table] & string] }[keyof Tables];

/** Something is erased, or runs out, a while after each of these. */
const countedFrom: Column[] = [
  ['users', 'deletedAt'],
  ['companies', 'deletedAt'],
  ['biometricTemplates', 'usedAt'],
  ['knownSecrets', 'setAt'],
  ['signingKeys', 'retiredAt'],
];

/** What a table holds that cannot be right if it lies in the future. */
interface Mends {
  /** Each becomes now, or as far ahead as it can be. */
  broughtBack: [...Column, longest?: number][];
  /** A row goes if this lies further ahead than it can under a clock that is right. */
  dropped: [...Column, longest: number][];
}

const records: Mends = {
  broughtBack: [
    ...countedFrom,
    ['users', 'createdAt'],
    ['attendance', 'tappedInAt'],
    ['attendance', 'leftAt'],
    ['messages', 'createdAt'],
    ['knownSecrets', 'temporaryUntil', days(1)],
    ['factorHistory', 'mayEnrolUntil', hours(1)],
    ['factorHistory', 'resetByMailAt'],
  ],
  dropped: [
    ['dailyAnalyses', 'endsAt', 0],
    ['links', 'expiresAt', days(7)],
  ],
};

/** These would keep someone waiting, or signed in, for the length of the jump. */
const waits: Mends = {
  broughtBack: [
    ['sessions', 'activeAt'],
    ['biometricMisses', 'pausedUntil'],
    ['signUps', 'askedAt'],
    ['messages', 'dueAt'],
    ['directories', 'nextRunAt'],
    ['provisioners', 'dueAt'],
    ['provisioners', 'heldUntil'],
    ['charges', 'dueAt'],
    ['jobs', 'claimedUntil'],
  ],
  dropped: [
    ['sessions', 'startedAt', 0],
    ['prompts', 'sentAt', 0],
    ['wrongAnswers', 'lastAt', 0],
    ['failedTries', 'lastAt', 0],
    ['rateCounts', 'endsAt', minutes(1)],
    ['flows', 'expiresAt', hours(1)],
    ['callerProofs', 'expiresAt', hours(1)],
    ['rescues', 'expiresAt', hours(1)],
    ['lineDesks', 'expiresAt', hours(1)],
    ['lineSkips', 'endsAt', days(1)],
  ],
};

/** Another instance's clock may be this far ahead of this one's. */
const slack = minutes(1);

async function mend(
  installation: InstallationDb,
  now: number,
  { broughtBack, dropped }: Mends,
): Promise<void> {
  for (const [table, column, longest] of dropped)
    await sql`delete from ${sql.table(table)} where ${sql.ref(column)} > ${now + slack + longest}`.execute(
      installation,
    );
  for (const [table, column, longest = 0] of broughtBack)
    await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${now + longest}
      where ${sql.ref(column)} > ${now + slack + longest}`.execute(installation);
}

export const clockMends: ClockMends = {
  async wasAhead(installation, now) {
    await mend(installation, now, records);
    await installation
      .deleteFrom('fallbackCodes')
      .where('factor', '=', 'temporaryCode')
      .where('expiresAt', '>', now + slack + hours(1))
      .execute();
  },

  async wentBack(installation, now) {
    const soon = now + slack;
    await mend(installation, now, waits);
    await installation
      .updateTable('users')
      .set((user) => ({
        lockedUntil: user
          .selectFrom('wrongAnswers')
          .select(({ fn }) => fn.max('pausedUntil').as('until'))
          .whereRef('userId', '=', 'users.id'),
      }))
      .where('lockedUntil', '>', now)
      .where('lockReason', 'is', null)
      .execute();
    // A code is taken only if it is later than the last, so one from the future would stop the token.
    const step = sql<number>`cast(${Math.floor(now / 1000)} as bigint) / period`;
    await installation
      .updateTable('hardwareTokens')
      .set({ counter: step, lastUsedAt: now })
      .where('type', '=', 'totp')
      .where('lastUsedAt', '>', soon)
      .execute();
    await installation
      .updateTable('phones')
      .set({ lastStep: Math.floor(now / 30_000), lastUsedAt: now })
      .where('lastStep', '>', Math.ceil(soon / 30_000))
      .execute();
  },

  async wasBehind(installation, now, [from, to]) {
    for (const [table, column] of countedFrom)
      await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${now}
        where ${sql.ref(column)} between ${from} and ${to}`.execute(installation);
  },
};
