import { defineConfig } from '@playwright/test';

/** The demo's stories repeat jobs that other specs drive, and the palm's models are the slowest. */
const long = ['demo/{demo,camera,epcs}.spec.ts', 'biometrics/palm.spec.ts'];

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'usual', testIgnore: long },
    { name: 'long', testMatch: long },
  ],
  outputDir: 'test-results/runs',
  // Every console on the rig would hear the same virtual reader.
  workers: 1,
  timeout: 240_000,
  // Three desks and Vitest share the cores there. `npm test` ends by naming any test that needed this.
  retries: process.env.CI ? 1 : 0,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
