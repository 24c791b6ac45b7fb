import { BerWriter, FilterParser } from 'ldapts';
import { expect, test } from 'vitest';
import {
  elementsIn,
  MalformedMessage,
  number,
  tags,
  text,
  wrap,
} from '#internal/service/access/ldap-endpoint/ber.ts';
import { splitSecret } from '#internal/service/access/ldap-endpoint/bind.ts';
import { messagesIn } from '#internal/service/access/ldap-endpoint/connection.ts';
import { matches, readFilter } from '#internal/service/access/ldap-endpoint/filter.ts';
import { escapeValue, readName } from '#internal/service/access/ldap-endpoint/names.ts';
import { caselessKey } from '#service/people/users';
import { fc } from '#tests/rigs/seeded.ts';

function filterOf(written) {
  const writer = new BerWriter();
  FilterParser.parseString(written).write(writer);
  return readFilter(elementsIn(writer.buffer)[0]);
}

test('messages are the same wherever the stream is cut', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ maxLength: 300 })),
      fc.integer({ min: 1, max: 40 }),
      async (texts, size) => {
        const bytes = Buffer.concat(
          texts.map((value, id) => wrap(tags.sequence, [number(id), text(value)])),
        );
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
          bytes.subarray(index * size, (index + 1) * size),
        );
        const messages = await Array.fromAsync(messagesIn(chunks));
        expect(messages.map(([, { body }]) => body.toString())).toEqual(texts);
      },
    ),
  ));

test('any bytes are a filter or a malformed message, and so is deep nesting', () => {
  const outcomeOf = (element) => {
    try {
      return typeof readFilter(element).kind;
    } catch (error) {
      return error instanceof MalformedMessage ? 'malformed' : error;
    }
  };
  fc.assert(
    fc.property(fc.integer({ min: 0xa0, max: 0xa9 }), fc.uint8Array(), (tag, body) => {
      expect(outcomeOf({ tag, body: Buffer.from(body) })).toBeOneOf(['string', 'malformed']);
    }),
  );
  let nested = text('uid', 0x87);
  for (let depth = 0; depth < 5000; depth += 1) nested = wrap(0xa2, [nested]);
  expect(outcomeOf(elementsIn(nested)[0])).toBe('malformed');
});

test('any name survives being put in a DN', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'grapheme' })), (name) => {
      expect(readName(`CN=${escapeValue(name)}, ou=groups`)).toEqual([
        ['cn', caselessKey(name).trim()],
        ['ou', 'groups'],
      ]);
    }),
  );
  for (const bad of ['zoe', 'uid=a,', 'uid=a+cn=b', 'uid=a\\', 'uid=\\00'])
    expect(readName(bad)).toBeUndefined();
});

test.for([
  ['(UID=ZOE)', true],
  ['(|(uid=ana)(mail=zoe@harbour.example))', true],
  ['(|(uid=ana)(cn=Zo*))', true],
  ['(&(cn=*ka*or)(uid=zoe))', true],
  ['(uid=zo*oe)', false],
  ['(!(uid=ana))', true],
  ['(!(uid>=a))', undefined],
  ['(mobile=*)', false],
])('%s', ([written, isMatch]) => {
  const entry = {
    dn: '',
    attributes: { uid: ['zoe'], cn: ['Zoë Okafor'], mail: ['Zoe@harbour.example'] },
  };
  expect(matches(filterOf(written), entry)).toBe(isMatch);
});

test('any password can be given, whatever it ends in', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom('', ',123456', ',push', ','), (start, end) => {
      const password = start + end;
      expect(splitSecret(`${password}, 042917 `)).toEqual({ password, code: '042917' });
      expect(splitSecret(`${password},push`)).toEqual({ password, code: null });
    }),
  );
  expect(splitSecret('Harbour,Lantern-42')).toEqual({ password: 'Harbour,Lantern-42', code: null });
});
