// Each invitation is a write of its own, so that a thousand of them keep nobody from signing in.
import { mailedLinks } from '#contract/methods/mailed-links';
import { userStatus } from '#contract/people/users';
import { isRefusal, refusal, type Refusal } from '#contract/platform/core';
import {
  findManagedUser,
  findManagedUsers,
  isAdministrator,
  sourceOf,
  type UserRow,
} from '#service/people/users';
import {
  giveWay,
  handleInParts,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { demandFreshFactorOver, holdsAnySecret, type Factors } from '#service/sign-in/factors';
import { sendLink } from './link.ts';

export function inviteHandler(factors: Factors): Handler {
  const canBeInvited = async (context: ReadContext, user: UserRow): Promise<boolean> =>
    user.status === userStatus.active &&
    !!user.email &&
    !(await sourceOf(context, user))?.keepsPasswords &&
    !(await holdsAnySecret(context, factors, user));

  const invite = async (context: WriteContext, userId: string): Promise<boolean> => {
    const user = await findManagedUser(context, userId);
    if (!(await canBeInvited(context, user))) return false;
    await sendLink(context, user, 'invitation');
    return true;
  };

  return handleInParts(mailedLinks.invite, async (input, { runtime, caller }) => {
    // Whatever refuses the whole selection does so before any mail is sent.
    const people = await runtime.prepareAndWrite(caller, 'linkSent', async (context) => {
      const users = await findManagedUsers(context, input);
      for (const user of users)
        if ((await isAdministrator(context, user)) && (await canBeInvited(context, user)))
          await demandFreshFactorOver(context, user);
      context.locksOnly({ people: [] });
      return () => Promise.resolve(users);
    });

    let [invited, skipped] = [0, 0];
    const refusals: Refusal[] = [];
    for (const { id } of people) {
      try {
        const commit = (context: WriteContext) => invite(context, id);
        if (await runtime.write(caller, 'linkSent', commit, { people: [id] })) invited += 1;
        else skipped += 1;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refusals.push(error);
        // Anything else, such as a missing provider, would refuse the rest too.
        if (error.failure.error !== 'tooManyMessages') break;
      }
      await giveWay();
    }
    if (invited === 0 && refusals[0]) throw refusals[0];
    if (invited === 0) {
      await runtime.record(caller, { event: 'linkSent', failure: 'nobodyToInvite' });
      throw refusal('nobodyToInvite');
    }
    const [refused, reason] = [people.length - invited - skipped, refusals.at(-1)?.message ?? null];
    return { invited, skipped, refused, reason, ...runtime.address };
  });
}
