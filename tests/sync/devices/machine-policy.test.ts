import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { policyOf } from '#main/machine-policy.ts';
import { readManagedFile } from '#main/managed/files.ts';
import { fc } from '#tests/rigs/seeded.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-policy-'));
afterAll(() => rmSync(folder, { recursive: true }));

const { uid } = userInfo();
const file = path.join(folder, 'policy.json');
const nothing = { allowedPrograms: [], allowedCommands: [], allowEmbeddedService: true };
const policy = { allowedPrograms: ['/opt/viewer'], allowedCommands: ['Services'] };
const faulty = (words) => ({
  ...nothing,
  allowUpdates: false,
  fault: expect.stringContaining(words),
});

function read(content, { mode = 0o644, administratorId = uid } = {}) {
  writeFileSync(file, content);
  chmodSync(file, mode);
  return policyOf(readManagedFile(file, { administratorId }));
}

test('a policy is read with or without a byte-order mark, and having none is no fault', () => {
  const text = JSON.stringify(policy);
  for (const content of [text, `\uFEFF${text}`, Buffer.from(`\uFEFF${text}`, 'utf16le')])
    expect(read(content)).toEqual({ ...nothing, ...policy });
  expect(policyOf(readManagedFile(path.join(folder, 'absent.json')))).toEqual(nothing);
});

test('a file that is not valid allows nothing, and says why', () => {
  expect(read('{"allowedPrograms": ["C:\\Charts"]}')).toEqual(faulty('each backslash twice'));
  expect(read('{"allowedCommands": "Restart"}')).toEqual(faulty('allowedCommands is not a list'));
  fc.assert(fc.property(fc.uint8Array(), (bytes) => read(bytes).allowedPrograms.length === 0));
});

test.skipIf(process.platform === 'win32')(
  'nor does one that someone else could have written',
  () => {
    const text = JSON.stringify(policy);
    expect(read(text, { administratorId: uid + 1 })).toEqual(faulty('does not belong to root'));
    expect(read(text, { mode: 0o664 })).toEqual(faulty('can write to it'));
  },
);

const readJson = (settings) => read(JSON.stringify(settings));

test('a server is an HTTPS origin or loopback, and a feed is such an address with a path', () => {
  for (const [serverAddress, origin] of [
    ['lanyard.harbour.example', 'https://lanyard.harbour.example'],
    ['https://Lanyard.Harbour.example:8443/console', 'https://lanyard.harbour.example:8443'],
    ['http://127.0.0.1:8080', 'http://127.0.0.1:8080'],
  ])
    expect(readJson({ serverAddress })).toEqual({ ...nothing, serverAddress: origin });
  const updateFeed = 'https://files.harbour.example/lanyard/';
  expect(readJson({ updateFeed })).toEqual({ ...nothing, updateFeed });

  for (const wrong of [
    'http://harbour.example',
    'https://me:pw@harbour.example',
    'file:///x',
    '',
    7,
  ])
    for (const name of ['serverAddress', 'updateFeed'])
      expect(readJson({ [name]: wrong })).toEqual(faulty(`${name} is not an HTTPS address`));
  expect(readJson({ updateFeed: `${updateFeed}?sig=1` })).toEqual(faulty('updateFeed is not'));
});

test('one wrong setting takes away all that is allowed, and leaves the desk tied to its server', () => {
  const ties = { serverAddress: 'https://lanyard.harbour.example', allowEmbeddedService: false };
  expect(readJson({ ...policy, ...ties, allowUpdates: 'no' })).toEqual({
    ...faulty('allowUpdates is neither true nor false'),
    ...ties,
  });
});

test('whatever the values, the result is either sound or allows nothing', () => {
  const names = fc.constantFrom(
    ...Object.keys(nothing),
    'serverAddress',
    'updateFeed',
    '__proto__',
  );
  fc.assert(
    fc.property(fc.dictionary(names, fc.oneof(fc.jsonValue(), fc.webUrl())), (settings) => {
      const {
        fault,
        allowedPrograms,
        serverAddress = 'https://',
        allowEmbeddedService,
      } = readJson(settings);
      expect(allowedPrograms).toEqual(fault ? [] : (settings.allowedPrograms ?? []));
      expect(allowEmbeddedService).toBe(settings.allowEmbeddedService !== false);
      expect(serverAddress).toMatch(/^https:\/\//);
    }),
  );
});
