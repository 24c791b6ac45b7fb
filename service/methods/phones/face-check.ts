// Where the company demands it, a phone is enrolled only once its owner's face has been seen.
import { refusal } from '#contract/platform/core';
import { hasTemplate } from '#service/methods/biometrics';
import type { UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';
import { promptsOf } from '#service/sign-in/factors';

/** Nobody has to enrol a face. Someone without one goes through the help desk's own check. */
export async function isFaceDemandedOf(context: ReadContext, user: UserRow): Promise<boolean> {
  if (!(await readSettings(context)).enableFaceVerify) return false;
  if (await hasTemplate(context, user, 'face')) return true;
  // An invitation comes from the help desk, and has no session.
  if (context.actor.id === user.id && context.actor.sessionId) throw refusal('faceNeededForPhone');
  return false;
}

export async function isFacePending(
  context: ReadContext,
  enrolment: { userId: string; codeHash: string; needsFace: number },
): Promise<boolean> {
  if (!enrolment.needsFace) return false;
  const approval = await promptsOf(context, enrolment.userId)
    .where('occasionKey', '=', enrolment.codeHash)
    .where('factor', 'in', ['face', 'facePush'])
    .where('state', '=', 'approved')
    .executeTakeFirst();
  return !approval;
}
