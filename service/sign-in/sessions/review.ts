// An open session is put to the access decision again, so that it never outlasts the right to it.
import { areTwo } from '#contract/sign-in/factors';
import { subjectOf, type UserRow } from '#service/people/users';
import {
  serviceActor,
  unlessFull,
  type ReadContext,
  type Runtime,
  type Subject,
} from '#service/platform/core';
import { stillWanted, type Decide } from '#service/sign-in/decision';
import type { Place } from '#service/sign-in/factors';
import { factorsOfSession, type SessionRow } from './session.ts';

interface Review {
  session: SessionRow;
  user: UserRow;
  application?: Subject;
  actingFor?: UserRow;
  /** Where it is being renewed from. A renewal must also meet the workflow that is demanded now. */
  renewedAt?: Place | undefined;
}

export const placeOfSession = ({ address, userAgent }: SessionRow): Place => ({
  address: address ?? '',
  userAgent: userAgent ?? '',
});

/** A session of Lanyard's own goes alone: those that were opened from it each have their own review. */
async function revoke(
  runtime: Runtime,
  companyId: string,
  { session, user, application }: Review,
  detail: { denial: string; decidedBy: string | undefined },
): Promise<void> {
  await runtime.transact(
    { companyId, actor: serviceActor },
    'sessionRevoked',
    async ({ db, audit }) => {
      // A browser's may still serve for single sign-on, which asks for itself.
      const ending =
        session.isHosted && !application
          ? db
              .updateTable('sessions')
              .set({ opensLanyard: 0 })
              .where((row) => row.and({ id: session.id, opensLanyard: 1 }))
              .returning('id')
          : db.deleteFrom('sessions').where('id', '=', session.id).returning('id');
      if (await ending.executeTakeFirst())
        audit({ subject: subjectOf(user), detail: { ...detail, application: application?.name } });
    },
    { people: [user.id] },
  );
}

/** Ends one that fails, so that its tokens do not work again when the cause has gone. */
export async function passesReview(
  { runtime, decide }: { runtime: Runtime; decide: Decide },
  context: ReadContext,
  review: Review,
): Promise<boolean> {
  const { session, renewedAt, application = null, ...people } = review;
  const decision = await decide(context, {
    ...people,
    application,
    place: renewedAt ?? placeOfSession(session),
    isAtEmbeddedConsole: session.isAtEmbeddedConsole === 1,
    isAlreadyIn: true,
  });

  const proven = factorsOfSession(session);
  const lacksFactor =
    (decision.needsTwo && !areTwo(proven)) ||
    (renewedAt !== undefined && (await stillWanted(decision, proven)) !== null);
  const denial = decision.denial ?? (lacksFactor ? 'secondFactorMissing' : null);
  if (!denial) return true;

  const detail = { denial, decidedBy: decision.decidedBy ?? undefined };
  await unlessFull(revoke(runtime, context.companyId, review, detail));
  return false;
}
