import type { SamplePerson, Sampler } from '#service/people/sample';
import {
  days,
  hours,
  insertMany,
  isAmong,
  minutes,
  orderedId,
  type WriteContext,
} from '#service/platform/core';
import { newDeviceRow } from './device.ts';
import { addWorkstationGroup, workstationGroupNamed } from './groups.ts';

const peopleAtWorkstation = 10;
const peopleAtBuilding = 5000;
const visitsEach = 3;

async function addPhones(context: WriteContext, people: SamplePerson[]): Promise<void> {
  const userIds = people.map(({ user }) => user.id);
  const phones = await context.db
    .selectFrom('phones')
    .select(['id', 'userId'])
    .where(isAmong(context, 'userId', userIds))
    .execute();
  const held = phones.map(({ id, userId }) => ({
    userId,
    device: newDeviceRow({ kind: 'phone', name: 'Sample phone', phoneId: id }, context.now),
  }));
  await insertMany(
    context,
    'devices',
    held.map(({ device }) => device),
  );
  await insertMany(
    context,
    'deviceUsers',
    held.map(({ userId, device }) => ({ userId, deviceId: device.id })),
  );
}

/** Shifts of six to ten hours, spread over the 30 days before yesterday. */
function visitsOf({ number, user }: SamplePerson, deviceId: string, now: number) {
  return Array.from({ length: visitsEach }, (_, visit) => {
    const tappedInAt = now - days(1 + visit * 10 + (number % 10)) - minutes((number * 37) % 1440);
    const leftAt = tappedInAt + hours(6) + minutes((number * 13) % 240);
    const id = orderedId(now);
    return {
      id,
      userId: user.id,
      deviceId,
      sessionId: id,
      tappedInAt,
      leftAt,
      ending: 'tap' as const,
    };
  });
}

async function addWorkstations(context: WriteContext, people: SamplePerson[]): Promise<void> {
  const { now } = context;
  const building = `Sample building ${1 + Math.floor((people[0]?.number ?? 0) / peopleAtBuilding)}`;
  const group =
    (await workstationGroupNamed(context, building)) ??
    (await addWorkstationGroup(context, building));
  const teams = Map.groupBy(people, (_, index) => Math.floor(index / peopleAtWorkstation));
  const desks = [...teams.values()].map((team) => ({
    team,
    device: newDeviceRow(
      {
        ...{ kind: 'workstation', name: `SAMPLE-PC-${team[0]?.number ?? 0}`, platform: 'windows' },
        ...{ location: building, workstationGroupId: group.id, isListed: 1 },
      },
      now,
    ),
  }));
  await insertMany(
    context,
    'devices',
    desks.map(({ device }) => device),
  );
  await insertMany(
    context,
    'attendance',
    desks.flatMap(({ team, device }) => team.flatMap((person) => visitsOf(person, device.id, now))),
  );
}

export const sampleDevices: Sampler = async (context, people) => {
  await addPhones(context, people);
  await addWorkstations(context, people);
};
