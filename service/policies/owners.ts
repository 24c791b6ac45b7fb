// Whether an owner can still sign in at the console, which is where a bad rule gets mended.
import { refusal } from '../../contract/core/index.ts';
import { consoleFirstFactors, type FactorName } from '../../contract/factors/index.ts';
import type { Device } from '../../contract/policies/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { matchingRecords, newestOf } from '../audit/index.ts';
import type { ReadContext } from '../core/index.ts';
import { placeOf, type Factors, type Place } from '../factors/index.ts';
import { isLockedByHand, type UserRow } from '../users/index.ts';
import { canMeet, factorsHeldBy } from './can-meet.ts';
import { decide } from './decide.ts';
import { deviceOf } from './device.ts';
import type { Rulebook } from './rulebook.ts';

interface Owner {
  user: UserRow;
  held: FactorName[];
}

const desktopSystems: Device['system'][] = ['windows', 'macos', 'linux'];
const signInsSearched = 50;

async function activeOwners(context: ReadContext, factors: Factors): Promise<Owner[]> {
  const { db, now } = context;
  const users = await db
    .selectFrom('users')
    .selectAll()
    .where('roleId', '=', roleIds.owner)
    .where('status', '=', userStatus.active)
    .execute();
  const station = await db
    .selectFrom('stations')
    .select('id')
    .where('status', '=', 'approved')
    .limit(1)
    .executeTakeFirst();
  const owners: Owner[] = [];
  for (const user of users.filter((owner) => !isLockedByHand(owner, now))) {
    const held = await factorsHeldBy(context, factors, user);
    owners.push({ user, held: held.filter((factor) => factor !== 'badge' || station) });
  }
  return owners;
}

/** Where the caller is, and then where each owner last signed in to Lanyard. */
async function placesToKeep(context: ReadContext, owners: Owner[]): Promise<Place[]> {
  const places = context.request ? [placeOf(context.request)] : [];
  for (const { user } of owners) {
    const signIns = matchingRecords(context, { subjectId: user.id, event: 'signIn' });
    const last = (await newestOf(signIns, signInsSearched)).find(
      ({ outcome, detail }) => outcome === 'success' && !detail.applicationId,
    );
    if (last?.sourceIp)
      places.push({ address: last.sourceIp, userAgent: String(last.detail.userAgent ?? '') });
  }
  return places;
}

/** A script does not say which system the owners' consoles run on, so each of them is kept. */
function consolesAt({ userAgent }: Place): Device[] {
  const device = deviceOf(userAgent, { isAtLanyard: true });
  const systems = device.browser === 'console' ? [device.system] : desktopSystems;
  return systems.map((system) => ({ browser: 'console', system }));
}

async function letsAnOwnerIn(
  context: ReadContext,
  rulebook: Rulebook,
  owners: Owner[],
  where: { address: string; device: Device },
): Promise<boolean> {
  for (const { user, held } of owners) {
    const { ruling } = await decide(context, rulebook, { user, applicationId: null, ...where });
    if (canMeet(ruling, held, consoleFirstFactors)) return true;
  }
  return false;
}

/**
 * The first place from which an owner can sign in now must stay open to one. Some other address
 * that a rule would allow is no comfort, since nobody may be able to get there.
 */
export async function refuseIfOwnersLockedOut(
  context: ReadContext,
  factors: Factors,
  current: Rulebook,
  next: Rulebook,
): Promise<void> {
  const owners = await activeOwners(context, factors);
  for (const place of await placesToKeep(context, owners)) {
    const { address } = place;
    const open: Device[] = [];
    for (const device of consolesAt(place))
      if (await letsAnOwnerIn(context, current, owners, { address, device })) open.push(device);
    for (const device of open) {
      if (!(await letsAnOwnerIn(context, next, owners, { address, device })))
        throw refusal('ownersLockedOut', { address });
    }
    if (open.length > 0) return;
  }
}
