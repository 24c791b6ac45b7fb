import { readCompany } from '../companies/index.ts';
import type { ReadContext } from '../core/index.ts';
import { refuseIfWeakPassword } from '../factors/index.ts';

/** Only for one that is being chosen: older backups and schedules keep theirs. */
export async function refuseIfWeakForBackups(
  context: ReadContext,
  password: string,
): Promise<void> {
  await refuseIfWeakPassword(password, [(await readCompany(context)).name, context.actor.name]);
}
