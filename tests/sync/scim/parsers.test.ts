import { expect, test } from 'vitest';
import { isRefusal } from '#contract/platform/core';
import { readFilter } from '#internal/service/sync/scim/in/filter.ts';
import { patched, readResource } from '#internal/service/sync/scim/in/patch.ts';
import { groupSchema, userSchema } from '#internal/service/sync/scim/in/schema.ts';
import { fc } from '#tests/rigs/seeded.ts';

const words =
  'userName emails name.givenName type value active eq co pr and or not ( ) [ ] ]. "a" " \\ true null 4 \n __proto__';
const soup = fc
  .array(fc.constantFrom(...words.split(' ')), { maxLength: 9 })
  .map((parts) => parts.join(' '));

function expectNoFault(work) {
  try {
    work();
  } catch (error) {
    expect(isRefusal(error), String(error)).toBe(true);
  }
}

test('a filter finds any text that is quoted as JSON quotes it, and no other', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a\\"[]() .é\n') }), (externalId) => {
      const { test: matches } = readFilter(
        userSchema,
        `externalId eq ${JSON.stringify(externalId)}`,
      );
      return matches({ externalId }) && !matches({ externalId: `${externalId}x` });
    }),
  );
});

test('any filter is read or refused, even a long string that is never closed', () => {
  fc.assert(
    fc.property(soup, (text) => expectNoFault(() => readFilter(userSchema, text).test({}))),
  );
  expect(() => readFilter(userSchema, `userName eq "${'\n'.repeat(1900)}`)).toThrow('grammar');
});

test('any patch is refused, or gives a resource that reads back the same', () => {
  const paths = [
    '',
    'name',
    'name.givenName',
    'active',
    'emails',
    'emails.value',
    'emails[type eq "work"]',
    'manager',
  ];
  const operation = fc.record({
    op: fc.constantFrom('Add', 'replace', 'REMOVE'),
    path: fc.oneof(fc.constantFrom(...paths), soup),
    value: fc.oneof(fc.jsonValue(), fc.dictionary(fc.constantFrom(...paths, 'value'), fc.string())),
  });
  const user = { userName: 'ana', emails: [{ type: 'work', value: 'ana@harbour.example' }] };
  fc.assert(
    fc.property(operation, (one) =>
      expectNoFault(() => {
        const { resource: result } = patched(userSchema, user, { Operations: [one] });
        expect(readResource(userSchema, result)).toEqual(result);
      }),
    ),
  );
});

test('removing members by a list leaves exactly the others', () => {
  const ids = fc.subarray([...'abcdef']);
  const listed = (values) => values.map((value) => ({ value }));
  fc.assert(
    fc.property(ids, ids, (held, leaving) => {
      const Operations = [{ op: 'Remove', path: 'members', value: listed(leaving) }];
      const { members = [] } = patched(
        groupSchema,
        { members: listed(held) },
        { Operations },
      ).resource;
      expect(members).toEqual(listed(held.filter((id) => !leaving.includes(id))));
    }),
  );
});
