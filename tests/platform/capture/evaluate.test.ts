import jpeg from 'jpeg-js';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { anotherHold, faceSet, hand, noFaceSet } from '#tests/rigs/camera.ts';
import { lanyardIn } from '#tests/rigs/command.ts';

const scratch = mkdtempSync(path.join(tmpdir(), 'lanyard-evaluate-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const evaluate = (kind, folder) =>
  lanyardIn(path.join(scratch, 'home')).run([
    'biometrics',
    'evaluate',
    '--kind',
    kind,
    folder,
    '--json',
  ]);

function folderOf(name, files) {
  for (const [file, content] of Object.entries(files)) {
    const full = path.join(scratch, name, file);
    const image = { ...content, data: Buffer.from(content.pixels ?? content) };
    mkdirSync(path.dirname(full), { recursive: true });
    const encode = /png$/.test(file) ? PNG.sync.write : (raw) => jpeg.encode(raw, 90).data;
    writeFileSync(full, content.pixels ? encode(image) : content);
  }
  return path.join(scratch, name);
}

test('every picture is held against every other, with no set-up, and progress is kept off the output', async () => {
  const folder = folderOf('palms', {
    'ana/1.jpg': hand(1),
    'ana/2.png': hand(1, anotherHold),
    'ben/1.JPEG': hand(2),
    // Filed under the wrong person, which makes two false matches and one false rejection.
    'ben/2.jpg': hand(1, { x: 340 }),
    'ben/flat.jpg': hand(null),
    'ben/broken.jpg': 'Not a picture',
    'ben/notes.txt': 'Passed over',
    'README.md': 'Passed over',
  });
  const { code, stdout, stderr } = await evaluate('palm', folder);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { images: 6, failedToAcquire: 2, genuine: 2, impostor: 4, fmr: 0.5, fnmr: 0.5 },
  ]);
  expect(JSON.parse(stdout).refusals).toEqual({ noTexture: 1, unreadable: 1 });
  expect(stderr).toMatch(/broken\.jpg could not be read.*6 of 6.*Comparing pairs: 6 of 6/s);
});

test.for([
  ['face', () => path.join(scratch, 'absent'), /absent is not a folder\.\n$/],
  [
    'face',
    () => folderOf('flat', { 'one.jpg': 'x' }),
    /a folder of JPEG or PNG pictures for each person/,
  ],
  ['iris', () => scratch, /face, palm/],
])('a wrong kind or folder gets one sentence', async ([kind, folder, sentence]) => {
  const { code, stdout, stderr } = await evaluate(kind, folder());
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(sentence)]);
});

test(
  'real faces give no false match, and few rejections or refusals',
  { timeout: 300_000 },
  async ({ skip }) => {
    skip(!faceSet, noFaceSet);
    const { images, failedToAcquire, fmr, fnmr } = JSON.parse(
      (await evaluate('face', faceSet)).stdout,
    );
    expect(fmr).toBe(0);
    expect(fnmr).toBeLessThanOrEqual(0.03);
    expect(failedToAcquire / images).toBeLessThanOrEqual(0.05);
  },
);
