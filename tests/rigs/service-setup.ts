// Runs before each file of service tests. The files share their modules, so the rig cannot do this on import.
import { afterAll, beforeEach, inject, vi } from 'vitest';
import { removeDatabases } from './service.ts';

vi.mock('@node-rs/argon2', async (importOriginal) => {
  const argon2 = await importOriginal();
  const { remembering } = await import('./remembered-hashes.ts');
  return { ...argon2, hash: remembering(argon2.hash), verify: remembering(argon2.verify) };
});

// The real cost of a backup's password is paid in the tests of the file, the command and the fixtures.
vi.mock('#internal/service/hosting/backups/passphrase.ts', async (importOriginal) => {
  const passphrase = await importOriginal();
  return { ...passphrase, lockWith: (password) => passphrase.lockWith(password, 8) };
});

// A worker's heap is many times the service's own, and keeping it lean would take a sixth of the run.
vi.mock('#internal/service/platform/core/lean-heap.ts', async (importOriginal) => ({
  ...(await importOriginal()),
  keepHeapLean: () => undefined,
}));

const skipped = inject('postgres')?.skipped;

beforeEach(({ skip }) => skip(Boolean(skipped), skipped));
afterAll(removeDatabases);
