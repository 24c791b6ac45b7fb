// Whether an owner can still sign in at the console, which is where a bad rule gets mended.
import type { Device } from '#contract/access/policies';
import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { factorsThatBegin, isOfKind, type FactorName } from '#contract/sign-in/factors';
import { matchingRecords, newestOf } from '#service/people/audit';
import { isLockedByHand, type UserRow } from '#service/people/users';
import type { Reaction, ReadContext, WriteContext } from '#service/platform/core';
import { canMeet, withFactorsAsked } from '#service/sign-in/decision';
import { placeOf, type Factors, type Place } from '#service/sign-in/factors';
import { factorsHeldBy } from '#service/sign-in/flow';
import { readRules } from './decide.ts';
import { deviceOf } from './device.ts';
import { readRulebook, type Rulebook } from './rulebook.ts';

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
    // A camera or an identity provider can fail, and consent can be withdrawn, so they need another way.
    const sure = held.filter((factor) => !isOfKind(factor, 'biometric', 'provider'));
    owners.push({ user, held: sure.filter((factor) => factor !== 'badge' || station) });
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

/** The consoles at a place that some owner can sign in at. */
async function openConsoles(
  context: ReadContext,
  factors: Factors,
  rulebook: Rulebook,
  owners: Owner[],
  place: Place,
): Promise<Set<Device['system']>> {
  const open = new Set<Device['system']>();
  for (const device of consolesAt(place)) {
    for (const { user, held } of owners) {
      const question = { user, applicationId: null, place: { address: place.address, device } };
      const { ruling } = await readRules(context, rulebook, question);
      // An owner who holds no second factor enrols one at any other console, so is taken to be at this.
      const asked = { user, hasPermissions: true, isAtEmbeddedConsole: true };
      const decision = await withFactorsAsked(context, factors, asked, ruling);
      if (await canMeet(decision, held, factorsThatBegin('lanyard'))) open.add(device.system);
    }
  }
  return open;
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
    const before = await openConsoles(context, factors, current, owners, place);
    if (before.size === 0) continue;
    const after = await openConsoles(context, factors, next, owners, place);
    if ([...before].every((system) => after.has(system))) return;
    throw refusal('ownersLockedOut', { address: place.address });
  }
}

/** For a change to an owner, such as a move into a group that a rule denies. */
export function keepAnOwnerIn(factors: Factors): Reaction {
  // Read once for a write, which may be an import of thousands.
  const ownerIds = new WeakMap<WriteContext, string[]>();

  return async (context, { event, subject, detail }) => {
    // A lock that wrong tries caused ends by itself, and must never be undone by a refusal.
    if (event === 'accountLocked' && !detail?.because) return;
    if (!ownerIds.has(context)) {
      const query = context.db.selectFrom('users').select('id').where('roleId', '=', roleIds.owner);
      ownerIds.set(
        context,
        (await query.execute()).map(({ id }) => id),
      );
    }
    // Someone who has been given another role may have been an owner until then.
    if (event !== 'roleGiven' && !ownerIds.get(context)?.includes(subject?.id ?? '')) return;
    context.lockCompany();
    const rulebook = await readRulebook(context);
    if (rulebook.rules.length === 0 && !rulebook.demandsOfAdministrators) return;

    const owners = await activeOwners(context, factors);
    const places = await placesToKeep(context, owners);
    for (const place of places)
      if ((await openConsoles(context, factors, rulebook, owners, place)).size > 0) return;
    if (places[0]) throw refusal('ownersLockedOut', { address: places[0].address });
  };
}
