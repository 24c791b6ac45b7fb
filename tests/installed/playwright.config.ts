import { defineConfig } from '@playwright/test';
import usual from '../../playwright.config.ts';

export default defineConfig(usual, {
  testDir: '.',
  testMatch: '*.check.ts',
  outputDir: '../../test-results/installed',
  timeout: 900_000,
  // A system checks each file of a new program before it first runs it.
  expect: { timeout: 60_000 },
});
