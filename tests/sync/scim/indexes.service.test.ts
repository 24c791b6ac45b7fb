import { expect, test } from 'vitest';
import { useService } from '#tests/rigs/service.ts';
import { enterprise, idsOf, newClient } from './rig.ts';

const rig = useService();

test('a filter that an index or a count answers finds what going through everyone would', async () => {
  const client = await newClient(rig);
  const ada = await client.addUser('ada', { [enterprise]: { employeeNumber: 'Ab-7' } });
  const [bo, cy] = [await client.addUser('bo'), await client.addUser('cy')];
  const [nights, days] = [
    await client.addGroup('Nights', [ada, bo]),
    await client.addGroup('Days', [bo]),
  ];
  await client.patch(bo.path, { op: 'replace', path: 'active', value: false });
  await client.send('DELETE', cy.path);
  const owner = { id: client.company.ownerId };

  const searches = [
    ['Users', 'active eq true', [ada, owner]],
    ['Users', 'active ne true', [bo]],
    ['Users', 'active pr', [ada, bo, owner]],
    ['Users', 'active eq true and active eq false', []],
    ['Users', 'employeeNumber eq "aB-7"', [ada]],
    ['Users', `groups eq "${days.id}"`, [bo]],
    ['Groups', `members eq "${ada.id.toUpperCase()}"`, [nights]],
    ['Groups', `members[value eq "${bo.id}"]`, [nights, days]],
    ['Groups', `members[value ne "${bo.id}"]`, [nights]],
    ['Groups', `not (members.value eq "${ada.id}")`, [days]],
  ];
  const nothing = { Users: 'title eq "none"', Groups: 'members.display eq "none"' };
  for (const [kind, given, wanted] of searches)
    for (const filter of [given, `(${given}) or ${nothing[kind]}`]) {
      const { totalResults, Resources } = await client.get(kind, { filter });
      expect([totalResults, idsOf(...Resources)], filter).toEqual([
        wanted.length,
        idsOf(...wanted),
      ]);
    }
});

test('adding or removing members by name leaves the others as they are', async () => {
  const client = await newClient(rig);
  const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => client.addUser(name)));
  const group = await client.addGroup('Nights', [ada, bo]);
  const steps = [
    [{ op: 'Add', path: 'members', value: [{ value: cy.id }, { value: bo.id }] }, [ada, bo, cy]],
    [{ op: 'Remove', path: 'members', value: [{ value: bo.id.toUpperCase() }] }, [ada, cy]],
    [{ op: 'remove', path: `members[value eq "${cy.id}"]` }, [ada]],
    [{ op: 'replace', path: 'members', value: [{ value: bo.id }] }, [bo]],
    [{ op: 'remove', path: 'members' }, []],
  ];
  for (const [operation, members] of steps) {
    await client.patch(group.path, operation);
    expect(await client.membersOf(group)).toEqual(idsOf(...members));
  }
});
