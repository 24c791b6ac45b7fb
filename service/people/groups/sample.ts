import type { Sampler } from '#service/people/sample';
import { caselessKey } from '#service/people/users';
import { addGroup, groupsNamed, insertMemberships } from './group.ts';

const kinds = ['ward', 'team', 'shift', 'site', 'course', 'mailing list', 'rota', 'committee'];

/** Each 2,000 people share five groups of each kind, so a larger sample has more groups of the same size. */
const sharing = { people: 2000, groups: 5 };

function groupNamesOf(number: number): string[] {
  const first = 1 + Math.floor((number - 1) / sharing.people) * sharing.groups;
  const names = kinds.map(
    (kind, index) =>
      `Sample ${kind} ${first + (Math.floor(number / (index + 1)) % sharing.groups)}`,
  );
  return number % 5 === 0 ? names.with(0, 'Sample nurses') : names;
}

export const sampleGroups: Sampler = async (context, people) => {
  const wanted = people.flatMap(({ number, user }) =>
    groupNamesOf(number).map((name) => ({ name, userId: user.id })),
  );
  const byName = Map.groupBy(wanted, ({ name }) => name);
  const known = await groupsNamed(context, [...byName.keys()]);
  const memberships = [];
  for (const [name, members] of byName) {
    const group = known.get(caselessKey(name)) ?? (await addGroup(context, name, 'Invented'));
    memberships.push(...members.map(({ userId }) => ({ groupId: group.id, userId })));
  }
  await insertMemberships(context, memberships);
};
