// A step is done when the service holds what it makes, so the line has no progress of its own to lose.
import { lineStep, type Line, type LineStep, type PlaceInLine } from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { kindOf } from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import type { FactorName } from '#contract/sign-in/factors';
import { findUsers, type UserRow } from '#service/people/users';
import { countOf, isAmong, matchesSearch, type ReadContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { untestedOf } from '../credentials.ts';
import { heldBy } from '../held.ts';
import { rosterOverview } from '../roster/overview.ts';
import { type Entry } from '../roster/prescriber.ts';
import { circumstancesOf, isCertified, isProofed, isWitnessed } from '../roster/standing.ts';
import type { EpcsSettings } from '../settings.ts';
import { skippedBy, standingSkips } from './desks.ts';

export function lineIn({ lines }: EpcsSettings, lineId: string): Line {
  const line = lines.find((candidate) => candidate.lineId === lineId);
  if (!line) throw refusal('lineNotFound');
  return line;
}

const factorsOfStep = ({ part }: Line): Record<Line['steps'][number], FactorName[]> => ({
  badge: ['badge'],
  token: ['hardwareToken', 'yubiKey'],
  biometric: [kindOf(part)],
  pin: ['pin'],
});

export async function stepsOf(
  context: ReadContext,
  factors: Factors,
  line: Line,
  { user, entry }: { user: UserRow; entry: Entry | undefined },
): Promise<PlaceInLine['steps']> {
  const done: Partial<Record<LineStep, boolean>> = {};
  for (const step of line.steps) {
    const held = await Promise.all(
      factorsOfStep(line)[step].map((name) => factors[name].challenge(context, user)),
    );
    done[step] = held.some(Boolean);
  }
  if (entry) {
    const around = await circumstancesOf(context);
    // One that could never count for signing leaves them in need of another.
    if (done.token)
      done.token = (await heldBy(context, factors, user)).some(
        ({ factor, model }) =>
          factorsOfStep(line).token.includes(factor) && isCertified(around.rules, model),
      );
    done.identity = isProofed(entry);
    done.terms = entry.record.terms !== null;
    done.test =
      entry.record.credentials.length > 0 &&
      (await untestedOf(context, factors, entry)).length === 0;
    done.attestation = isWitnessed(entry, around);
  }
  const skipped = await skippedBy(context, user.id);
  return lineStep.options
    .filter((step) => step in done)
    .map((step) => ({
      step,
      state: done[step] ? 'done' : skipped.includes(step) ? 'skipped' : 'due',
    }));
}

const mostShown = 50;

/** In a group, those with a step still to do. On the roster, those who lack an attestation. A search finds the rest. */
export async function queueOf(
  context: ReadContext,
  factors: Factors,
  line: Line,
  { search = '', except = [] }: { search?: string; except?: string[] } = {},
): Promise<{ users: UserRow[]; total: number }> {
  const { db, actor } = context;
  if (!line.groupId && !search) {
    // Nobody can witness themself.
    const waiting = (await rosterOverview(context)).flatMap(({ userId, waitsInLine }) =>
      waitsInLine && userId !== actor.id ? userId : [],
    );
    const next = waiting
      .values()
      .filter((id) => !except.includes(id))
      .take(mostShown);
    return { users: await findUsers(context, next.toArray()), total: waiting.length };
  }

  let query = db.selectFrom('users').where('status', '=', userStatus.active);
  if (search) query = query.where(await matchesSearch(context, 'users', search));

  if (line.groupId) {
    query = query.where(
      'id',
      'in',
      db.selectFrom('groupMembers').select('userId').where('groupId', '=', line.groupId),
    );
    const finishedOrSkipped = (step: Line['steps'][number]) => [
      ...factorsOfStep(line)[step].map((name) => factors[name].holders(context)),
      standingSkips(context).select('userId').where('step', '=', step),
    ];
    if (!search)
      query = query.where((user) =>
        user.or(
          line.steps.map((step) =>
            user.and(finishedOrSkipped(step).map((ids) => user('id', 'not in', ids))),
          ),
        ),
      );
  } else {
    query = query
      .where('id', 'in', db.selectFrom('prescribers').select('userId'))
      .where('id', 'is distinct from', actor.id);
  }
  const users = await query
    .where((user) => user.not(isAmong(context, 'id', except)))
    .selectAll()
    .orderBy('sortKey')
    .limit(mostShown)
    .execute();
  return { users, total: await countOf(query) };
}
