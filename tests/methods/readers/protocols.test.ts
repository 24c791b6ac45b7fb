import { describe, expect, test } from 'vitest';
import { badgeNumber } from '#contract/methods/badges';
import { defaultProfile, interpret } from '#contract/methods/readers';
import { parseCard } from '#internal/native/readers/pcprox.ts';
import { cardTypeOf, parseAccessBits, parseUid } from '#internal/native/readers/pcsc/commands.ts';
import { createDecoder, protocols } from '#internal/native/readers/serial/protocols.ts';
import { fc, hexBytes } from '#tests/rigs/seeded.ts';

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
const numberOf = (reading) => badgeNumber(interpret(reading, defaultProfile).badge);

describe('PC/SC', () => {
  test('a UID needs 90 00 and a plausible length', () => {
    expect(parseUid(bytes('1B EC 07 EC 90 00'))).toBe('1BEC07EC');
    for (const response of ['', '90 00', '1B EC 90 00', '1B EC 07 EC', '1B EC 07 EC 62 82'])
      expect(() => parseUid(bytes(response))).toThrow('left before it was read');
    expect(() => parseUid(bytes('63 00'))).toThrow('could not read');
    expect(() => parseUid(bytes('6A 81'))).toThrow('does not give serial numbers');
  });

  test.for([
    ['0001', 'MIFARE Classic 1K'],
    ['0002', 'MIFARE Classic 4K'],
    ['0003', 'MIFARE Ultralight'],
    ['0017', 'iCLASS'],
    ['0020', 'iCLASS'],
    ['003B', 'FeliCa'],
    ['0099', undefined],
  ])('the storage card name %s is %s, if the checksum holds', ([name, type]) => {
    const body = bytes(`8F 80 01 80 4F 0C A0 00 00 03 06 03 ${name} 00 00 00 00`);
    const checksum = body.reduce((sum, byte) => sum ^ byte);
    expect(cardTypeOf(Buffer.from([0x3b, ...body, checksum]))).toBe(type);
    expect(cardTypeOf(Buffer.from([0x3b, ...body, checksum ^ 1]))).toBeUndefined();
  });

  test('DESFire has an ATR of its own', () => {
    expect(cardTypeOf(bytes('3B 81 80 01 80 80'))).toBe('MIFARE DESFire');
  });

  test("an OMNIKEY's answer holds 37 bits: facility 587, card 50301", () => {
    const bits = parseAccessBits(bytes('9D 08 03 06 03 81 25 8C 47 D0 90 00'));
    expect([bits.length, numberOf({ bits })]).toEqual([37, '587,50301']);
  });

  test('an answer that is cut short or is noise gives no bits', () => {
    expect(parseAccessBits(bytes('9D 08 03 06 03 81 25 8C 47 90 00'))).toBeUndefined();
    fc.assert(
      fc.property(
        fc.uint8Array(),
        (noise) => parseAccessBits(Buffer.from([...noise, 0x90, 0])) === undefined,
      ),
    );
  });
});

test("a pcProx's report is facility 118, card 1603, and a count that does not fit is dropped", () => {
  const report = bytes('43 06 76 00 00 00 00 00');
  expect(numberOf(parseCard(report, 24, 0x11))).toBe('118,1603');
  expect(parseCard(report, 24, 0x21).stripped).toEqual([1, 2]);
  for (const bitCount of [0, 16, 65]) expect(parseCard(report, bitCount, 0x11)).toBeNull();
});

describe('serial', () => {
  const decode = (protocol, text) =>
    createDecoder(protocols[protocol])(Buffer.from(text, 'latin1'));

  test('a TWN4 answers with a card, with none, or with something to ignore', () => {
    expect(protocols.twn4.poll).toBe('050010\r');
    expect(decode('twn4', '000180200466CF4DC2\r0000\r000180200466CF\r01\r')).toEqual([
      '66CF4DC2',
      null,
    ]);
  });

  test('an RDM6300 frame needs its checksum, or a line end in place of one', () => {
    expect(
      decode('rdm6300', '\x021F00644BB686\x03\x021F00644BB687\x03\x021F00644BB6\r\n\x03'),
    ).toEqual(['1F00644BB6', '1F00644BB6']);
  });

  const frameOf = {
    twn4: (uid) => `0001402805${uid}\r`,
    rdm6300: (uid) =>
      `\x02${uid}${bytes(uid)
        .reduce((sum, byte) => sum ^ byte)
        .toString(16)
        .padStart(2, '0')}\x03`,
  };

  test.for(['twn4', 'rdm6300'])(
    '%s frames survive noise between them and a split anywhere',
    (protocol) => {
      fc.assert(
        fc.property(
          fc.array(hexBytes(5), { maxLength: 5 }),
          fc.constantFrom('', '\n', '\xff\x00', '\x02?'),
          fc.integer({ min: 1, max: 20 }),
          (uids, noise, size) => {
            const stream = Buffer.from(
              uids.map((uid) => noise + frameOf[protocol](uid)).join(''),
              'latin1',
            );
            const feed = createDecoder(protocols[protocol]);
            const chunks = Array.from({ length: Math.ceil(stream.length / size) }, (_, index) =>
              stream.subarray(index * size, (index + 1) * size),
            );
            expect(chunks.flatMap(feed)).toEqual(uids);
          },
        ),
      );
    },
  );
});
