import { Secret } from 'otpauth';
import { describe, expect, test } from 'vitest';
import { isRefusal } from '#contract/platform/core';
import { readTokenFile } from '#service/methods/hardware-tokens/files';
import { writeSheet } from '#service/platform/sheets';
import { fc, hexBytes } from '#tests/rigs/seeded.ts';
import { caseFile, rfcKey, yubiKey } from './devices.ts';

const base32 = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

function read(content, hints = {}) {
  const bytes = Buffer.from(content);
  const source = { size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
  return readTokenFile(source, hints);
}
const found = async (content, hints) =>
  (await read(content, hints)).map(({ token, problem }) => token ?? problem);
const refusalOf = (content, hints) =>
  read(content, hints).then(
    () => expect.unreachable('The file was read.'),
    ({ failure }) => `${failure.error}: ${failure.message}`,
  );

describe('tables', () => {
  test("Duo's layout needs the type, which says what its third column is", async () => {
    const file = `001,${rfcKey},60\n002,${rfcKey}\n`;
    expect(await refusalOf(file)).toMatch(/^tokenTypeNeeded/);
    expect(await found(file, { type: 'hotp', digits: 8 })).toMatchObject([
      { serial: '001', counter: 60, period: null, digits: 8, secret: rfcKey },
      { serial: '002', counter: 0 },
    ]);
    expect(await found(file, { type: 'totp' })).toMatchObject([
      { counter: 0, period: 60 },
      { period: 30 },
    ]);
  });

  test("Yubico's layout is recognised, with its public id or without", async () => {
    const { serial, publicId, privateId, secret } = yubiKey;
    const file = `${serial},${publicId},${privateId},${secret},000000000000,2031-03-04T09:00:00,\n7,${privateId},${secret}`;
    expect(await found(file)).toMatchObject([
      { serial, publicId, type: 'yubico', secret: secret + privateId },
      { serial: '7', publicId: null, type: 'yubico', secret: secret + privateId },
    ]);
  });

  test('a secret that is both hex and Base32 is read as its layout says, or else asked about', async () => {
    const both = 'ABCDEF234567ABCDEF234567ABCDEF23';
    const [asHex, asBase32] = [both.toLowerCase(), Secret.fromBase32(both).hex.toLowerCase()];
    const secretOf = async (content, hints) => (await found(content, hints))[0].secret;
    expect(await secretOf(`1,${both},totp`)).toBe(asHex);
    expect(await secretOf(`1,${both},totp`, { encoding: 'base32' })).toBe(asBase32);
    expect(await secretOf(`upn,serial number,secret key,time interval\n,1,${both},30`)).toBe(
      asBase32,
    );
    const own = `Type;Seed;Serial\ntotp;${both};1\n`;
    expect(await refusalOf(own)).toMatch(/^tokenEncodingNeeded/);
    expect(await secretOf(`${own}totp;${base32};2`)).toBe(asBase32);
  });

  test('titles, UTF-16 and workbooks make no difference', async () => {
    const rows = [
      ['Secret Key', 'Serial Number', 'Time Interval'],
      [base32.toLowerCase(), '007', '60'],
    ];
    const text = `\ufeffTokens for March 2031\r\n\r\n${rows.map((row) => row.join('\t')).join('\r\n')}`;
    const workbook = Buffer.concat(await Array.fromAsync(writeSheet('xlsx', rows[0], [[rows[1]]])));
    for (const content of [Buffer.from(text, 'utf16le'), workbook])
      expect(await found(content)).toMatchObject([{ serial: '007', period: 60, secret: rfcKey }]);
  });

  test('a bad row is refused with its cause, and nothing shows a secret', async () => {
    const rows = [
      [`A1,${rfcKey},ocra`, /type is not/],
      [`A2,${rfcKey},hotp,5`, /digits must/],
      [`A3,${rfcKey},totp,6,0`, /time step/],
      [`A4,${rfcKey},hotp,6,-1`, /counter must/],
      [`A5,${base32},totp`, /not hex/],
      ['A6,3.13233E+39,totp', /rounded the secret/],
      ['A7,3132333435363740000000000000000000000000,totp', /rounded the secret/],
      ['A8,,totp', /secret is missing/],
      [`${rfcKey},A9,totp`, /has 1 bytes/],
      [`"2,00012E+12",${rfcKey},totp`, /rounded the serial/],
      [`ok,${rfcKey},totp`, /Line 1 has the same/],
      [`A10,${rfcKey}`, /type is missing/],
    ];
    const [, ...entries] = await read(
      [`OK,${rfcKey},totp`, ...rows.map(([row]) => row)].join('\n'),
    );
    expect(entries.map(({ problem }) => problem)).toEqual(
      rows.map(([, cause]) => expect.stringMatching(cause)),
    );
    expect(JSON.stringify(entries)).not.toMatch(/31323334|GEZDGNBV/);
    expect(await refusalOf('username,email\nkim,kim@harbour.example')).toMatch(/No column/);
  });

  test('any serial number and secret come through either layout as they were', async () => {
    const token = fc.record({
      serial: fc.stringMatching(/^[A-D\d][A-D\d-]{0,19}$/),
      secret: fc
        .constantFrom(16, 20, 32)
        .chain(hexBytes)
        .map((hex) => `a1${hex.slice(2)}`.toLowerCase()),
    });
    const tokens = fc.uniqueArray(token, {
      minLength: 1,
      maxLength: 4,
      selector: ({ serial }) => serial,
    });
    await fc.assert(
      fc.asyncProperty(tokens, fc.constantFrom(',', ';', '\t', ', '), async (list, separator) => {
        const lines = (rows) => rows.map((row) => row.join(separator)).join('\r\n');
        const oath = list.map(({ serial, secret }) => [serial, secret, 'HOTP']);
        const entra = list.map(({ serial, secret }) => ['', serial, Secret.fromHex(secret).base32]);
        expect(await found(lines(oath))).toMatchObject(list);
        expect(
          await found(lines([['upn', 'serial number', 'secret key'], ...entra])),
        ).toMatchObject(list);
      }),
      { numRuns: 100 },
    );
  });
});

describe('PSKC', () => {
  const key = (bytes) => Buffer.from([...Array(bytes).keys()]).toString('hex');
  const protectedFile = String(caseFile('key-aes128.pskcxml'));
  const password = key(16);
  const both = [
    {
      serial: 'P-1',
      type: 'hotp',
      counter: 300,
      digits: 6,
      secret: rfcKey,
      manufacturer: 'Example',
      model: 'H6',
    },
    {
      serial: 'P-2',
      type: 'totp',
      period: 60,
      digits: 8,
      algorithm: 'SHA256',
      secret: rfcKey.repeat(2).slice(0, 64),
    },
  ];

  // These files were written by python-pskc.
  test.for([
    ['plain', undefined],
    ['key-aes128', key(16)],
    ['key-3des', key(24)],
    ['key-wrap', key(16)],
    ['password-aes256', 'contraseña'],
  ])('%s is read, and only with its own password', async ([name, password]) => {
    const file = caseFile(`${name}.pskcxml`);
    expect(await found(file, { password })).toMatchObject(both);
    if (!password) return;
    expect(await refusalOf(file)).toMatch(/^token(Password|Key)Needed/);
    expect(await refusalOf(file, { password: `ff${password.slice(2)}` })).toMatch(
      /^tokenPasswordWrong/,
    );
  });

  test('any prefix and encoding will do', async () => {
    const unprefixed = protectedFile.replaceAll('<pskc:', '<').replaceAll('</pskc:', '</');
    for (const content of [`\n${unprefixed}`, Buffer.from(`\ufeff${protectedFile}`, 'utf16le')])
      expect(await found(content, { password })).toMatchObject(both);
  });

  const lastMac = /<pskc:ValueMAC>[^<]*<\/pskc:ValueMAC>(?![^]*ValueMAC)/;
  test.for([
    [
      'a wrong MAC on the last key',
      lastMac,
      `<ValueMAC>${btoa('x'.repeat(20))}</ValueMAC>`,
      /^tokenFileAltered/,
    ],
    ['a missing MAC', lastMac, '', /has none/],
    ['no MAC method', /<pskc:MACMethod[^]*MACMethod>/, '', /cannot be checked/],
    [
      'a plain secret slipped in',
      /<pskc:Secret>[^]*?Secret>/,
      '<Secret><PlainValue>AAAA</PlainValue></Secret>',
      /has none/,
    ],
    ['a DTD', '?>', '?><!DOCTYPE KeyContainer [<!ENTITY a "b">]>', /DTD/],
    ['an unknown cipher', /aes128-cbc/g, 'rsa-1_5', /rsa-1_5, which is not supported/],
    ['its end cut off', '</pskc:KeyContainer>', '', /cut short/],
    ['another root', /KeyContainer/g, 'TKNBatch', /not a PSKC file/],
  ])('a file with %s is refused whole', async ([, from, to, cause]) => {
    expect(await refusalOf(protectedFile.replace(from, to), { password })).toMatch(cause);
  });

  test('an unknown algorithm is refused, and never taken for HOTP', async () => {
    const file = String(caseFile('plain.pskcxml'))
      .replace('pskc:hotp', 'pskc:ocra')
      .replace('SHA256', 'MD5');
    expect(await found(file)).toEqual([
      expect.stringMatching(/ocra, which is neither/),
      expect.stringMatching(/hash is not/),
    ]);
  });

  test('with no MAC at all, a wrong key is still noticed', async () => {
    const file = protectedFile.replace(/<pskc:(MACMethod|ValueMAC)[^]*?<\/pskc:\1>/g, '');
    expect(await found(file, { password })).toMatchObject(both);
    await fc.assert(
      fc.asyncProperty(hexBytes(16), async (wrong) => {
        expect(await refusalOf(file, { password: wrong })).toMatch(/^tokenPasswordWrong/);
      }),
    );
  });

  test('a damaged file is refused or read rightly, and never gives another secret', async () => {
    const secrets = both.map(({ secret }) => secret);
    await fc.assert(
      fc.asyncProperty(
        fc.nat(protectedFile.length),
        fc.nat(9),
        fc.string({ maxLength: 3 }),
        async (at, cut, put) => {
          const file = protectedFile.slice(0, at) + put + protectedFile.slice(at + cut);
          const entries = await read(file, { password }).catch((error) =>
            isRefusal(error) ? [] : Promise.reject(error),
          );
          for (const { token } of entries) if (token) expect(secrets).toContain(token.secret);
        },
      ),
    );
  });
});

test('any bytes are read or refused, and make no fault', async () => {
  const cell = fc.constantFrom(rfcKey, base32, 'serial', 'secret', 'totp', '6', '', '"', '<', '\0');
  const table = fc.array(fc.array(cell)).map((rows) => rows.join('\n'));
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), table), (content) =>
      read(content).then((entries) => entries.length > 0, isRefusal),
    ),
  );
});
