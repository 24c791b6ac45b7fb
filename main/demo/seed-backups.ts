import { backups, demoBackupPassword } from '../../contract/backups/index.ts';
import type { Call } from './call.ts';

export async function scheduleBackups(call: Call): Promise<void> {
  await call(backups.saveSchedule, { everyHours: 24, keep: 7, password: demoBackupPassword });
  await call(backups.start, {});
}
