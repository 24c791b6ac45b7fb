import { expect, test } from 'vitest';
import { dnKey } from '#internal/service/sync/directories/connectors/ldap/dialect.ts';
import { memberKeysOf } from '#internal/service/sync/directories/connectors/ldap/groups.ts';
import { secondsToWait, textAt } from '#internal/service/sync/directories/connectors/web-api.ts';
import { fc } from '#tests/rigs/seeded.ts';

/** Answers as Active Directory does: one range at a time, whatever was asked for. */
function rangingServer(members, { rangeSize = 1500, breaksOff = false } = {}) {
  return {
    connection: { host: 'dc1' },
    async entryAt(dn, [asked]) {
      if (members.length <= rangeSize) return { dn, member: members };
      const start = Number(/range=(\d+)/.exec(asked)?.[1] ?? 0);
      const end = start + rangeSize >= members.length ? '*' : start + rangeSize - 1;
      const range = !(breaksOff && start > 0) && {
        [`member;range=${start}-${end}`]: members.slice(start, start + rangeSize),
      };
      return { dn, [asked]: [], ...range };
    },
  };
}

const namesOf = (count) =>
  Array.from({ length: count }, (_, index) => `cn=user${index},dc=example`);

test.for([0, 1, 1499, 1500, 1501, 3000, 3001])('a group of %i is read whole', async (count) => {
  const keys = await memberKeysOf(rangingServer(namesOf(count)), 'cn=group', new Map());
  expect([...keys]).toEqual(['cn=group', ...namesOf(count)]);
});

test('a group whose ranges break off is a failure, and not a smaller group', async () => {
  await expect(
    memberKeysOf(rangingServer(namesOf(1501), { breaksOff: true }), 'cn=group', new Map()),
  ).rejects.toThrow('broke off');
});

test('a name has one key, whatever its case, its spacing and its way of escaping', () => {
  const word = fc.stringMatching(/^[A-Za-z]{1,8}$/);
  fc.assert(
    fc.property(word, word, word, (last, first, unit) => {
      const key = dnKey(`cn=${last}\\, ${first},ou=${unit}`);
      expect(dnKey(`CN = ${last.toUpperCase()}\\2C ${first} , OU=${unit}#'01'B`)).toBe(key);
      expect(dnKey(`cn=${last},${first}=x,ou=${unit}`)).not.toBe(key);
    }),
  );
});

test('any path into any answer gives text', () => {
  fc.assert(
    fc.property(
      fc.jsonValue(),
      fc.array(fc.string()),
      (value, path) => typeof textAt(value, path) === 'string',
    ),
  );
});

test.for([
  ['17', 17],
  ['Tue, 04 Mar 2031 09:00:30 GMT', 30],
  ['Tue, 04 Mar 2031 08:00:00 GMT', 0],
  [null, 4],
])('Retry-After %s on the third try means %i seconds', ([header, seconds]) => {
  expect(secondsToWait(header, 3, Date.parse('2031-03-04T09:00:00Z'))).toBe(seconds);
});
