import { readCompany } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';
import { refuseIfWeakPassword } from '#service/sign-in/factors';

/** Only for one that is being chosen: older backups and schedules keep theirs. */
export async function refuseIfWeakForBackups(
  context: ReadContext,
  password: string,
): Promise<void> {
  await refuseIfWeakPassword(password, [(await readCompany(context)).name, context.actor.name]);
}
