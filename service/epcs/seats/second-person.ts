// When two signatures are two people. Whoever manages accounts can make a second one for themself, so
// only a seat holder, with factors that count, is known to be someone in particular.
import type { Asked, Stamp } from '#contract/epcs';
import { epcsEvents } from '#contract/epcs';
import { auditEvents } from '#contract/platform/core';
import type { ReadContext } from '#service/platform/core';

const harmless = [
  ...epcsEvents,
  ...(['signOut', 'tableExported', 'auditVerified', 'stationRegistered', 'fileUploaded'] as const),
].map((event) => auditEvents[event].type);

/** Whether they have ever changed anything but their own account and EPCS's records. */
async function hasAdministered({ db }: ReadContext, userId: string): Promise<boolean> {
  const act = await db
    .selectFrom('auditRecords')
    .select('sequence')
    .where('actorId', '=', userId)
    .where('outcome', '=', 'success')
    .where('eventType', 'not in', harmless)
    .where((record) => record('subjectId', 'is', null).or('subjectId', '!=', userId))
    .limit(1)
    .executeTakeFirst();
  return act !== undefined;
}

/** Two seat holders are, and so is one who cannot be behind the other party's account or key. */
export async function areTwoPeople(
  context: ReadContext,
  { made, vouchers }: Asked,
): Promise<boolean> {
  const [first, second] = new Set(vouchers.flatMap(({ byId }) => byId ?? []));
  if (!first) return false;
  return second !== undefined || (first !== made.byId && !(await hasAdministered(context, first)));
}

export const vouchedBy = <Change extends Asked>(change: Change, stamp: Stamp): Change => ({
  ...change,
  vouchers: [...change.vouchers.filter(({ byId }) => byId !== stamp.byId), stamp],
});
