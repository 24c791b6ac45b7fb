import { userStatus } from '#contract/people/users';
import { isRefusal, refusal, type AuditEvent } from '#contract/platform/core';
import { caselessKey, findUser, subjectOf, userNamed, type UserRow } from '#service/people/users';
import { type Commit, type OpenCall, type WriteContext } from '#service/platform/core';
import { placeOf } from '#service/sign-in/factors';
import { countFailureFrom, refuseIfAddressSpent, unknownTarget } from './address-limit.ts';
import { originOf } from './places.ts';
import { strangerAt } from './sign-in.ts';

/**
 * For what anyone may ask in a person's name, such as a reset link. The answer never says whether
 * the name exists or what came of it: a refusal from `work` goes to the log alone.
 */
export async function askOnBehalfOf(
  call: OpenCall,
  who: { companyHostName?: string | undefined; userName: string },
  event: AuditEvent,
  work: (context: WriteContext, user: UserRow) => Promise<void>,
): Promise<Record<string, never>> {
  const caller = await strangerAt(call, who);

  const named = await userNamed(call.runtime.read(caller), who.userName);

  const commit: Commit<Record<string, never>> = async (context) => {
    const user = named && (await findUser(context, named.id));
    const from = await originOf(context, placeOf(call.request).address, user);
    await refuseIfAddressSpent(context, from);
    // Counted whatever comes of it, or the count itself would tell which names exist.
    const target = user?.id ?? unknownTarget(context, caselessKey(who.userName));
    await countFailureFrom(context, from.origin, target);

    try {
      if (user?.status !== userStatus.active)
        throw refusal(user ? 'accountInactive' : 'userNotFound');
      await context.tentatively(() => work(context, user));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      context.audit({
        subject: user && subjectOf(user),
        failure: user ? error.failure.error : 'unknownUser',
      });
    }
    return {};
  };
  return call.runtime.write(caller, event, commit, { people: named ? [named.id] : [] });
}
