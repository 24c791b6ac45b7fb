export type * from './attention.ts';
export { appendRecords, lockHead } from './audit-chain.ts';
export * from './audit-check.ts';
export * from './certificate.ts';
export * from './clock-watch.ts';
export * from './company-gate.ts';
export * from './consumable.ts';
export * from './context.ts';
export { connect, type DatabaseLocation } from './database/connect.ts';
export * from './database/in-use.ts';
export * from './database/insert-many.ts';
export * from './database/migrate.ts';
export * from './database/queries.ts';
export * from './database/statistics.ts';
export * from './database/reload.ts';
export * from './database/reseal.ts';
export * from './database/schema-helpers.ts';
export * from './database/schema-keys.ts';
export * from './database/search.ts';
export * from './database/snapshot.ts';
export { defer } from './database/statements.ts';
export { isDamage } from './database/sqlite.ts';
export type * from './database/tables.ts';
export * from './database/tallies.ts';
export * from './database/tally-triggers.ts';
export * from './days.ts';
export type * from './file-source.ts';
export * from './feature.ts';
export * from './handler.ts';
export { startServer, type RunningServer, type ServerOptions } from './http/server.ts';
export * from './jobs/job.ts';
export * from './jobs/runner.ts';
export * from './jobs/service-authenticator.ts';
export * from './keyring.ts';
export * from './lean-heap.ts';
export * from './lookups.ts';
export * from './network.ts';
export * from './outside/fetch.ts';
export * from './outside/reach.ts';
export type {
  Application,
  Authenticator,
  CallerRecogniser,
  Worker,
  Listening,
  Protocol,
} from './pipeline.ts';
export * from './runtime.ts';
export * from './time.ts';
export * from './tokens.ts';
export type { PersonLock, WriteRules } from './transaction.ts';
export * from './xml.ts';
export * from './switched-listener.ts';
export * from './database/faults.ts';
export * from './turns.ts';
export * from './jobs/steps.ts';
export * from './database/update-many.ts';
export * from './jobs/task-steps.ts';
