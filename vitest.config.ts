import { defineConfig } from 'vitest/config';

const serviceTests = ['tests/**/*.service.test.ts'];
const patience = { testTimeout: 120_000, hookTimeout: 60_000 };

// Loading the service anew for each file, and warming it up again, would take a third of the run.
const onService = {
  include: serviceTests,
  isolate: false,
  setupFiles: 'tests/rigs/service-setup.ts',
  ...patience,
};

export default defineConfig({
  test: {
    // Tests also wait for timers and child processes, and two workers would leave two cores part idle.
    maxWorkers: 3,
    projects: [
      {
        test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: serviceTests, ...patience },
      },
      { test: { name: 'sqlite', provide: { postgres: null }, ...onService } },
      {
        test: {
          name: 'postgres',
          globalSetup: 'tests/rigs/postgres.ts',
          ...onService,
        },
      },
    ],
  },
});
