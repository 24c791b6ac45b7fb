import { defineConfig } from 'vitest/config';

const serviceTests = ['tests/**/*.service.test.ts'];
const componentTests = ['tests/**/*.component.test.ts'];

/** Quick files that lean on the engine's locks, search or types. */
const sensitiveToEngine = [
  'fixtures/stored',
  'hosting/backups/upgrade',
  'methods/badges/badges',
  'people/audit/audit',
  'people/users/users',
  'platform/core/locks',
  'platform/core/storage',
  'platform/jobs/jobs',
].map((name) => `tests/${name}.service.test.ts`);

const modelTests = ['tests/**/{model,one-actor}.service.test.ts'];

const patience = { testTimeout: 120_000, hookTimeout: 60_000 };

// Loading the service anew for each file, and warming it up again, would take a third of the run.
const onService = {
  isolate: false,
  setupFiles: 'tests/rigs/service-setup.ts',
  // With more room for new objects, a worker spends less time collecting garbage.
  execArgv: ['--min-semi-space-size=32'],
  ...patience,
};
const onSqlite = { ...onService, provide: { postgres: null } };
const onPostgres = { ...onService, globalSetup: 'tests/rigs/postgres.ts' };

const projects = [
  {
    name: 'unit',
    include: ['tests/**/*.test.ts'],
    exclude: [...serviceTests, ...componentTests],
    ...patience,
  },
  { name: 'component', include: componentTests, ...onSqlite },
  { name: 'sqlite', include: serviceTests, exclude: modelTests, ...onSqlite },
  { name: 'postgres', include: sensitiveToEngine, ...onPostgres },
  // `npm test` leaves these two to `npm run test:long`.
  { name: 'long-models', include: modelTests, ...onSqlite },
  { name: 'long-postgres', include: serviceTests, exclude: sensitiveToEngine, ...onPostgres },
];

export default defineConfig({
  test: {
    // Tests also wait for timers and child processes, and two workers would leave two cores part idle.
    maxWorkers: 3,
    projects: projects.map((test) => ({ test })),
  },
});
