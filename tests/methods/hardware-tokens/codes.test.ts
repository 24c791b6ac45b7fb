import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { matchOath } from '#internal/service/methods/hardware-tokens/codes/oath.ts';
import { matchYubico } from '#internal/service/methods/hardware-tokens/codes/yubico.ts';
import { findProgram, skipReason } from '#tests/rigs/programs.ts';
import { fc, hexBytes } from '#tests/rigs/seeded.ts';
import { rfcKey, totp, touch, yubiKey } from './devices.ts';

const counterBased = { algorithm: 'SHA1', digits: 6, period: null, counter: 0, drift: 0 };
const timeBased = { ...counterBased, period: 30 };

test('the vectors of RFC 4226 pass, each at its counter', () => {
  const codes = '755224 287082 359152 969429 338314 254676 287922 162583 399871 520489'.split(' ');
  expect(codes.map((code) => matchOath(counterBased, rfcKey, [code], 0).counter)).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
  ]);
});

test.for([
  [59, '94287082', '46119246', '90693936'],
  [1111111109, '07081804', '68084774', '25091201'],
  [1111111111, '14050471', '67062674', '99943326'],
  [1234567890, '89005924', '91819424', '93441116'],
  [2000000000, '69279037', '90698825', '38618901'],
  [20000000000, '65353130', '77737706', '47863826'],
])('the vectors of RFC 6238 pass at time %i', ([seconds, ...codes]) => {
  for (const [index, [algorithm, bytes]] of Object.entries({
    SHA1: 20,
    SHA256: 32,
    SHA512: 64,
  }).entries()) {
    const [token, key] = [
      { ...timeBased, algorithm, digits: 8 },
      rfcKey.repeat(4).slice(0, bytes * 2),
    ];
    expect(matchOath(token, key, [codes[index]], seconds * 1000)).toEqual({
      counter: Math.floor(seconds / 30) + 1,
      drift: 0,
    });
  }
});

test.skipIf(skipReason(findProgram('oathtool'), 'oathtool'))("oathtool's codes pass", () => {
  const oathtool = (...args) =>
    execFileSync('oathtool', args.map(String), { encoding: 'utf8' }).trim();
  const settings = fc.record({
    algorithm: fc.constantFrom('SHA1', 'SHA256', 'SHA512'),
    digits: fc.constantFrom(6, 7, 8),
    period: fc.constantFrom(30, 60),
  });
  fc.assert(
    fc.property(hexBytes(20), settings, fc.nat(), (key, { algorithm, digits, period }, count) => {
      const byCount = oathtool('-d', digits, '-c', count, key);
      const byTime = oathtool(
        `--totp=${algorithm}`,
        '-d',
        digits,
        '-s',
        period,
        '-N',
        `@${count}`,
        key,
      );
      expect(
        matchOath({ ...counterBased, digits, counter: count }, key, [byCount], 0).counter,
      ).toBe(count + 1);
      expect(
        matchOath({ ...timeBased, algorithm, digits, period }, key, [byTime], count * 1000).drift,
      ).toBe(0);
    }),
    { numRuns: 20 },
  );
});

test('a clock that slowly drifts is followed, and slow typing is not taken for drift', () => {
  let token = timeBased;
  const use = (now, shown) => {
    const match = matchOath(token, rfcKey, [shown], now);
    expect(match).toHaveProperty('counter');
    token = { ...token, ...match };
  };
  const start = 1_800_000_000_000;
  for (let day = 0; day < 300; day += 1) {
    const now = start + day * 86_407_000;
    use(now, totp(now - day * 1000));
  }
  expect(Math.abs(token.drift + 300)).toBeLessThan(30);

  token = timeBased;
  for (const [day, steps] of [-1, -1, -1, 0].entries())
    use(start + day * 86_400_000, totp(start + day * 86_400_000, steps));
});

test('a published Yubico OTP is read, with its counters', () => {
  // The example in the documentation of the YubiOTP library: 5 power-ups, and no touch before it.
  const secret = `${Buffer.from('0123456789abcdef').toString('hex')}0123456789ab`;
  const otp = 'cclngiuvttkhthcilurtkerbjnnkljfkjccklkhl';
  const at = (counter, typed = otp) =>
    matchYubico({ publicId: 'cclngiuv', counter }, secret, typed);
  expect([at(0), at(0, otp.toUpperCase()), at(1281), at(0, otp.replace('ccln', 'cclb'))]).toEqual([
    { counter: 1281, drift: 0 },
    { counter: 1281, drift: 0 },
    'codeUsed',
    'wrongAnswer',
  ]);
});

test('no other text passes as a code, or makes a fault', () => {
  const secret = yubiKey.secret + yubiKey.privateId;
  const otherKey = hexBytes(6).map((privateId) => touch(1, 0, { ...yubiKey, privateId }));
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.stringMatching(/^vvcccbhrtnji[b-lnrt-v]{32}$/),
    otherKey,
  );
  fc.assert(
    fc.property(texts, (text) => {
      expect(matchYubico({ ...yubiKey, counter: 0 }, secret, text)).toBe('wrongAnswer');
      expect(matchOath(counterBased, rfcKey, [text], 0)).toBe('wrongAnswer');
    }),
  );
});
