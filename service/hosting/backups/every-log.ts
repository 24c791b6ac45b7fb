import type { AuditEvent } from '#contract/platform/core';
import {
  appendRecords,
  ClockWatch,
  lockHead,
  Runtime,
  type Actor,
  type AuditEntry,
  type Database,
  type Keyring,
} from '#service/platform/core';

export const offlineRuntime = (database: Database, keyring: Keyring, now: number): Runtime =>
  new Runtime(
    database,
    keyring,
    new ClockWatch(
      database.installation,
      () => now,
      () => 0,
    ),
    { reactions: {}, personalTables: new Set() },
  );

/** For what is done to the whole installation while no service runs, in the transaction that does it. */
export async function recordInEveryLog(
  database: Database,
  { keyring, actor, now }: { keyring: Keyring; actor: Actor; now: number },
  entryFor: (companyId: string) => AuditEntry & { event: AuditEvent },
): Promise<void> {
  const runtime = offlineRuntime(database, keyring, now);
  const logs = await database.installation.selectFrom('auditHeads').select('companyId').execute();
  for (const { companyId } of logs) {
    const context = runtime.read({ companyId, actor });
    await appendRecords(context, await lockHead(context), [entryFor(companyId)]);
  }
}
