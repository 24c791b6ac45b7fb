import type { AuditEvent } from '../../contract/core/index.ts';
import {
  appendRecords,
  lockHead,
  Runtime,
  type Actor,
  type AuditEntry,
  type Database,
  type Keyring,
} from '../core/index.ts';

/** For what is done to the whole installation while no service runs, in the transaction that does it. */
export async function recordInEveryLog(
  database: Database,
  { keyring, actor, now }: { keyring: Keyring; actor: Actor; now: number },
  entry: AuditEntry & { event: AuditEvent },
): Promise<void> {
  const runtime = new Runtime(database, keyring, () => now, {});
  const logs = await database.installation.selectFrom('auditHeads').select('companyId').execute();
  for (const { companyId } of logs) {
    const context = runtime.read({ companyId, actor });
    await appendRecords(context, await lockHead(context), [entry]);
  }
}
