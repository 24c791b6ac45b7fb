// One unattended or stolen session must not be able to make itself a second administrator.
import {
  demandFreshFactor,
  type Reaction,
  type Reactions,
  type ReadContext,
} from '../core/index.ts';
import { findUser, isAdministrator, type UserRow } from '../users/index.ts';

/** For a change that could hand over an account. A key or the command has no factor to give. */
export async function demandFreshFactorOver(context: ReadContext, user: UserRow): Promise<void> {
  if (context.actor.sessionId && (await isAdministrator(context, user))) demandFreshFactor(context);
}

const overSubject: Reaction = async (context, { subject }) => {
  if (context.actor.sessionId && subject)
    await demandFreshFactorOver(context, await findUser(context, subject.id));
};

/** They go by the audit record, so that they hold for every call that makes such a change. */
export const administratorGuards: Reactions = {
  userAdded: [overSubject],
  roleGiven: [overSubject],
  passwordReset: [overSubject],
  linkSent: [overSubject],
  badgeEnrolled: [overSubject],
  badgeReplaced: [overSubject],
  badgeLent: [overSubject],
  badgeTransferred: [overSubject],
  userEdited: [
    async (context, record) => {
      if (record.changes?.email ?? record.changes?.mobile) await overSubject(context, record);
    },
  ],
  roleEdited: [
    (context, { detail }) => {
      if (context.actor.sessionId && detail?.granted) demandFreshFactor(context);
      return Promise.resolve();
    },
  ],
};
