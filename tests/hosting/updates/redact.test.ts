import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { redact } from '#main/updates/redact.ts';
import { fc } from '#tests/rigs/seeded.ts';

test.for([
  ['postgres://lanyard:p@ss@db.example/lanyard', 'postgres://[removed]@db.example/lanyard'],
  [
    'GET https://a.example/back?code=12&state=x failed',
    'GET https://a.example/back?[removed] failed',
  ],
  ['authorization: Bearer abc.def', 'authorization: Bearer [removed]'],
  ['host=db password=Tulip-9 user=a', 'host=db password=[removed] user=a'],
  ['550 no mailbox mei.chen+icu@harbour.example', '550 no mailbox [removed]'],
  ['token lyd_rt_aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'token [removed]'],
])('%s loses its secret', ([line, left]) => {
  expect(redact(line)).toBe(left);
});

test('what helps to find a fault stays', () => {
  const lines = [
    '{"trace":"0b2f6c1e-7c3a-4f0e-9a51-3d2f8e6b7a10","route":"/Identifier/EnrollIdentifierForUser"}',
    'at open (file:///opt/Lanyard/resources/app.asar/dist/service/index-B3x9_kQ2.js:12:3456)',
    'at /home/desk/lib/node_modules/@node-rs/argon2-linux-x64-gnu/index.js',
    '"feed": "https://files.harbour.example/software/lanyard/releases/latest/download"',
    '"hasKeychain": true, "environment": ["LANYARD_DATA_KEY"], "cause": "SCARD_E_NO_READERS_AVAILABLE"',
    'ERR_UPDATER_CHANNEL_FILE_NOT_FOUND',
  ].join('\n');
  expect(redact(lines)).toBe(lines);
});

test('no key survives, in any of the forms that keys are written in', () => {
  const encoding = fc.constantFrom('base64', 'base64url', 'hex');
  fc.assert(
    fc.property(fc.nat(), encoding, (seed, form) => {
      const key = createHash('sha256').update(String(seed)).digest(form);
      expect(redact(`failed with "${key}".`)).toBe('failed with "[removed]".');
    }),
    { numRuns: 5000 },
  );
});

test('no password survives in JSON, or in JSON that an error quotes, and the line is still JSON', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme-ascii' }), (newPassword) => {
      const body = JSON.stringify({ newPassword, step: 2 });
      const left = '{"newPassword":"[removed]","step":2}';
      expect(redact(body)).toBe(left);
      expect(JSON.parse(redact(JSON.stringify({ stack: body }))).stack).toBe(left);
    }),
  );
});

test('a secret that this process holds goes, whatever it looks like', () => {
  expect(redact('opened with short', ['short', ''])).toBe('opened with [removed]');
});
