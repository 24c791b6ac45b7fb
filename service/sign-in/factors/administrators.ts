// One unattended or stolen session must not be able to make itself a second administrator.
import { isOneOf, isAdministrator, type UserRow } from '#service/people/users';
import {
  demandFreshFactorInSession,
  forAllSubjects,
  type Reactions,
  type ReadContext,
} from '#service/platform/core';

/** For a change that could hand over an account. */
export async function demandFreshFactorOver(context: ReadContext, user: UserRow): Promise<void> {
  if (await isAdministrator(context, user)) demandFreshFactorInSession(context);
}

const overSubject = forAllSubjects(async (context, subjects) => {
  if (!context.actor.sessionId) return;
  const people = context.db
    .selectFrom('users')
    .selectAll()
    .where(isOneOf(context, subjects, 'id'));
  for (const user of await people.execute()) await demandFreshFactorOver(context, user);
});

/** They go by the audit record, so that they hold for every call that makes such a change. */
export const administratorGuards: Reactions = {
  userAdded: [overSubject],
  roleGiven: [overSubject],
  userActivated: [overSubject],
  userRestored: [overSubject],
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
      if (detail?.granted) demandFreshFactorInSession(context);
      return Promise.resolve();
    },
  ],
};
