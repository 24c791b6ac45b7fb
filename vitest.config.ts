import { defineConfig } from 'vitest/config';

const serviceTests = ['tests/**/*.service.test.ts'];
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: serviceTests, ...patience },
      },
      { test: { name: 'sqlite', include: serviceTests, provide: { postgres: null }, ...patience } },
      {
        test: {
          name: 'postgres',
          include: serviceTests,
          globalSetup: 'tests/rigs/postgres.ts',
          ...patience,
        },
      },
    ],
  },
});
