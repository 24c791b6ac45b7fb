import { backups, demoBackupPassword } from '#contract/hosting/backups';
import type { Call } from './call.ts';

/** The schedule makes the first backup a minute after the start. One now would slow the opening. */
export async function scheduleBackups(call: Call): Promise<void> {
  await call(backups.saveSchedule, { everyHours: 24, keep: 7, password: demoBackupPassword });
}
