// What a session has proved, and what an application's policy still wants of it.
import { factorName, type FactorName } from '../../contract/factors/index.ts';
import type { Reaction, ReadContext, WriteContext } from '../core/index.ts';
import { secondFactorsAfter, type Ruling } from '../sessions/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    sessionProofs: { sessionId: string; factor: FactorName };
  }
}

async function note({ db }: WriteContext, sessionId: string, factors: unknown): Promise<void> {
  const names = factorName.options.filter((name) => String(factors).split(',').includes(name));
  if (names.length === 0) return;
  await db
    .insertInto('sessionProofs')
    .values(names.map((factor) => ({ sessionId, factor })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A sign-in to Lanyard starts its session in the same transaction, and so at the same instant. */
export const noteSignInFactors: Reaction = async (context, { subject, detail }) => {
  if (!subject || detail?.applicationId) return;
  const { db, now } = context;
  const noted = db.selectFrom('sessionProofs').select('factor');
  const started = await db
    .selectFrom('sessions')
    .select('id')
    .where('userId', '=', subject.id)
    .where('startedAt', '=', now)
    .execute();
  for (const { id } of started)
    if (!(await noted.where('sessionId', '=', id).executeTakeFirst()))
      await note(context, id, detail?.factors);
};

export const noteConfirmedFactor: Reaction = async (context, { detail }) => {
  if (context.actor.sessionId) await note(context, context.actor.sessionId, detail?.factor);
};

export async function provenInSession({ db, actor }: ReadContext): Promise<FactorName[]> {
  const query = db.selectFrom('sessionProofs').select('factor');
  const rows = await query.where('sessionId', '=', actor.sessionId ?? '').execute();
  return factorName.options.filter((name) => rows.some(({ factor }) => factor === name));
}

/** Any one of these brings the person a step closer. Null when the ruling is met. */
export function stillWanted(ruling: Ruling, proven: FactorName[]): FactorName[] | null {
  const following = ruling.first
    .filter((name) => proven.includes(name))
    .map((first) => secondFactorsAfter(ruling, first));
  if (following.some((second) => !second || second.some((name) => proven.includes(name))))
    return null;
  const wanted = following.length > 0 ? following.flatMap((second) => second ?? []) : ruling.first;
  // A badge is taken only at sign-in.
  return [...new Set(wanted)].filter((name) => name !== 'badge');
}
