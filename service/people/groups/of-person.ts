import { allRows, personLookup } from '#service/platform/core';

/** By the person's id, in the order of their names. */
export const groupsOfPerson = personLookup(
  (db, userId) =>
    db
      .selectFrom('groupMembers')
      .innerJoin('groups', 'groups.id', 'groupMembers.groupId')
      .select(['groups.id', 'groups.name'])
      .where('groupMembers.userId', '=', userId)
      .orderBy('groups.nameKey'),
  allRows,
);
