import { seat, type Facility, type Line, type Rules, type Seat, type Stamp } from '#contract/epcs';
import { refusal } from '#contract/platform/core';
import { noteUses } from '#service/people/groups';
import { isoTime, type ReadContext, type WriteContext } from '#service/platform/core';

export interface EpcsSettings {
  rules: Rules | null;
  /** When the first rules were set. The daily analysis begins with that day. */
  beganAt: number | null;
  proposal: { proposalId: string; rules: Rules; made: Stamp } | null;
  facilities: Facility[];
  enrollerGroupId: string | null;
  physicianGroupId: string | null;
  lines: Line[];
}

declare module '#service/platform/core' {
  interface CompanyTables {
    epcsSettings: { settings: string };
  }
}

const defaults: EpcsSettings = {
  rules: null,
  beganAt: null,
  proposal: null,
  facilities: [],
  enrollerGroupId: null,
  physicianGroupId: null,
  lines: [
    {
      lineId: '00000000-0000-4000-8000-000000000001',
      name: 'EPCS enrolment',
      groupId: null,
      steps: ['badge', 'token', 'pin'],
      part: 'face',
    },
  ],
};

export async function readEpcsSettings({ db }: ReadContext): Promise<EpcsSettings> {
  const row = await db.selectFrom('epcsSettings').select('settings').executeTakeFirst();
  return { ...defaults, ...(JSON.parse(row?.settings ?? '{}') as Partial<EpcsSettings>) };
}

export async function saveEpcsSettings(
  context: WriteContext,
  change: Partial<EpcsSettings>,
): Promise<EpcsSettings> {
  const saved = { ...(await readEpcsSettings(context)), ...change };
  const settings = JSON.stringify(saved);
  await context.db.deleteFrom('epcsSettings').execute();
  await context.db.insertInto('epcsSettings').values({ settings }).execute();
  const uses = [
    ...[saved.enrollerGroupId, saved.physicianGroupId].map((usedId) => ({
      usedId,
      usedBy: 'the EPCS set-up',
    })),
    ...saved.lines.map(({ groupId, name }) => ({ usedId: groupId, usedBy: `the line ${name}` })),
  ];
  await noteUses(
    context,
    'epcs',
    uses.flatMap(({ usedId, usedBy }) => (usedId ? { usedId, usedBy } : [])),
  );
  return saved;
}

export function rulesIn({ rules }: EpcsSettings): Rules {
  if (!rules) throw refusal('epcsNotSetUp');
  return rules;
}

export const seatsOf = (rules: Rules | null, userId: string | null): Seat[] =>
  seat.options.filter((name) => userId && rules?.seats[name].includes(userId));

export const signingSeats: Seat[] = ['approve', 'enter', 'execute'];

/** No role stands in for a seat, however much else it can do. */
export function demandSeat({ actor }: ReadContext, rules: Rules, anyOf: readonly Seat[]): void {
  const held = actor.kind === 'person' ? seatsOf(rules, actor.id) : [];
  if (!held.some((name) => anyOf.includes(name)))
    throw refusal('seatNeeded', { seat: anyOf.join(', ') });
}

export const stampOf = ({ actor, now }: ReadContext): Stamp => ({
  byId: actor.id,
  by: actor.name,
  at: isoTime(now),
});
