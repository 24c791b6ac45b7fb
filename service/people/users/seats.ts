// An active person takes a seat. Under the company's write lock, two cannot both get the last.
import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { refusal, type Refusal } from '#contract/platform/core';
import { planName, unlimited, type SeatKind, type Seats } from '#contract/platform/plans';
import type { ReadContext } from '#service/platform/core';
import { readStanding } from '#service/platform/plans';
import { headcounts } from './counts.ts';
import type { UserRow } from './user.ts';

type Seated = Pick<UserRow, 'roleId' | 'status'>;

const endUserRoles: number[] = [roleIds.user, roleIds.epcsPhysician];

function seatOf({ roleId, status }: Seated): SeatKind | undefined {
  if (status !== userStatus.active) return undefined;
  return endUserRoles.includes(roleId) ? 'users' : 'admins';
}

export async function countSeats(context: ReadContext): Promise<Seats> {
  const byRole = await headcounts(context);
  const taken = (kind: SeatKind): number =>
    byRole.reduce((sum, group) => sum + (seatOf(group) === kind ? group.count : 0), 0);
  return { users: taken('users'), admins: taken('admins') };
}

/**
 * Returns the function that seats one more person, or says why it cannot. It counts them in
 * `given`, which a rehearsal keeps from one batch to the next, since it stores nobody.
 */
export async function seatGiver(
  context: ReadContext,
  given: Seats = { users: 0, admins: 0 },
): Promise<(user: Seated) => Refusal | undefined> {
  context.lockCompany();
  const { planId, state, seats } = await readStanding(context);
  if (!planId) return () => undefined;
  if (state === 'expired') return (user) => seatOf(user) && refusal('subscriptionExpired');
  if (seats.users === unlimited && seats.admins === unlimited) return () => undefined;

  const taken = await countSeats(context);
  const free = (kind: SeatKind): number =>
    seats[kind] === unlimited ? Infinity : seats[kind] - taken[kind] - given[kind];
  const full = (kind: SeatKind): Refusal =>
    refusal(`${kind}LimitReached`, { plan: planName(planId), maximum: seats[kind] });
  return (user) => {
    const kind = seatOf(user);
    if (!kind) return undefined;
    if (free(kind) <= 0) return full(kind);
    // Or any number of users could come in as administrators, and then lose that role.
    if (kind === 'admins' && free('admins') + free('users') <= 0) return full('users');
    given[kind] += 1;
    return undefined;
  };
}

export async function demandSeats(
  context: ReadContext,
  people: Seated[],
  given?: Seats,
): Promise<void> {
  const seat = await seatGiver(context, given);
  for (const person of people) {
    const refused = seat(person);
    if (refused) throw refused;
  }
}

/** Taking an administrator's role away is a revocation, which no limit may hold up. */
export async function demandSeatsForRole(
  context: ReadContext,
  users: Seated[],
  roleId: number,
): Promise<void> {
  const promoted = users
    .filter((user) => seatOf(user) === 'users')
    .map(({ status }) => ({ status, roleId }))
    .filter((after) => seatOf(after) === 'admins');
  const leavingTheirOwn = { users: -promoted.length, admins: 0 };
  if (promoted.length > 0) await demandSeats(context, promoted, leavingTheirOwn);
}
