// Runs before each file of service tests. The files share their modules, so the rig cannot do this on import.
import { rmSync } from 'node:fs';
import { afterAll, beforeEach, inject } from 'vitest';
import { folders } from './service.ts';

const skipped = inject('postgres')?.skipped;

beforeEach(({ skip }) => skip(Boolean(skipped), skipped));
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});
