import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readPolicyFile } from '../../main/machine-policy.ts';
import { fc } from '../rigs/seeded.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-policy-'));
afterAll(() => rmSync(folder, { recursive: true }));

const { uid } = userInfo();
const file = path.join(folder, 'policy.json');
const nothing = { allowedPrograms: [], allowedCommands: [] };
const policy = { allowedPrograms: ['/opt/viewer'], allowedCommands: ['Services'] };
const faulty = (words) => ({ ...nothing, fault: expect.stringContaining(words) });

function read(content, { mode = 0o644, administratorId = uid } = {}) {
  writeFileSync(file, content);
  chmodSync(file, mode);
  return readPolicyFile(file, administratorId);
}

test('a policy is read with or without a byte-order mark, and having none is no fault', () => {
  const text = JSON.stringify(policy);
  for (const content of [text, `\uFEFF${text}`, Buffer.from(`\uFEFF${text}`, 'utf16le')])
    expect(read(content)).toEqual(policy);
  expect(readPolicyFile(path.join(folder, 'absent.json'))).toEqual(nothing);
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
