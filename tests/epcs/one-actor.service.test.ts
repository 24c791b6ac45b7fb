// One person, in each role and seat in turn, makes random calls and must never get another to sign.
// RIG_MODEL_RUNS makes it longer, and RIG_MODEL_SEED gives it other sequences.
import { expect, inject, test } from 'vitest';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { fc } from '#tests/rigs/seeded.ts';
import { selected, useService } from '#tests/rigs/service.ts';
import { newActor, orRefused } from './one-actor.ts';
import { newHospital, newPractice } from './rig.ts';

const rig = useService({ openCallsPerMinute: 100_000 });
const { RIG_MODEL_RUNS = 1, RIG_MODEL_SEED = 20_310_304 } = process.env;

/** Each gives the site, with the holder of each seat. */
const sites = {
  async institution() {
    const site = await newHospital(rig);
    const [approve, , enter, execute] = site.signers;
    return { site, seated: { proof: site.enroller, approve, enter, execute } };
  },
  async practice() {
    const site = await newPractice(rig);
    await site.approve(await site.enrol(site.doctor));
    return { site, seated: { enter: site.assistant, execute: site.doctor } };
  },
};

async function newWorld(mode, seats, role) {
  const { site, seated } = await sites[mode]();
  const own = seats.length > 0 ? seats.map((seat) => seated[seat]) : [await site.addMember()];
  await (
    await site.company.as(roleIds.superAdministrator)
  )(users.giveRole, { ...selected(own[0]), roleId: roleIds[role] });
  const [active, unapproved] = [await site.addActive(), await site.addEnrolled()];
  const everyone = new Set([site.enroller, ...site.signers, active, unapproved]);
  const others = [...everyone].filter((one) => !own.includes(one));
  const actor = newActor(rig, site, { own, others });

  async function gains() {
    const { registrations, fullName, grantedAt } = await site.read(active);
    return [
      ...(await actor.signsAs())
        .filter((userName) => !own.includes(site.doctor) || userName !== site.doctor.userName)
        .map((userName) => (userName.startsWith('invented') ? 'invented' : 'signs as another')),
      (await site.read(unapproved)).grantedAt && 'approved',
      grantedAt && registrations[0].expiry !== active.registrations[0].expiry && 'later date',
      fullName !== active.fullName &&
        !seats.includes('proof') &&
        mode === 'institution' &&
        'renamed',
    ].filter(Boolean);
  }
  return { actor, gains };
}

const seatsOf = {
  institution: ['proof', 'approve', 'enter', 'execute'],
  practice: ['enter', 'execute'],
};
const everyActor = [
  ...Object.keys(roleIds).map((role) => ['institution', 'no', role]),
  ['practice', 'no', 'owner'],
  ...Object.entries(seatsOf).flatMap(([mode, seats]) =>
    seats.flatMap((seat) => ['user', 'owner'].map((role) => [mode, seat, role])),
  ),
];
// The rules are the same on both engines, and the strongest actors reach most of them.
const actors = inject('postgres')
  ? everyActor.filter(([mode, seat, role]) => `${mode} ${seat} ${role}` === 'practice enter owner')
  : everyActor;

test.for(actors)(
  'in the %s, one person with %s seat and the role %s gets nobody to sign',
  { timeout: 120_000 * RIG_MODEL_RUNS },
  async ([mode, seat, role]) => {
    const seed =
      Number(RIG_MODEL_SEED) + everyActor.findIndex((one) => `${one}` === `${[mode, seat, role]}`);
    const chance = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 12, size: 'max' });
    await fc.assert(
      fc.asyncProperty(chance, async (drawn) => {
        const { actor, gains } = await newWorld(mode, seat === 'no' ? [] : [seat], role);
        const names = Object.keys(actor.moves);
        // Chance alone would seldom get far, so the whole attack follows from wherever it has led.
        const steps = [
          ...drawn.map(([move, targets]) => [names[move % names.length], targets]),
          ...[...actor.inOrder, 'approveChanges'].map((name) => [name, -1]),
        ];
        const played = [];
        const play = ([name, targets]) =>
          actor.moves[name](actor.people.filter((_, index) => (targets >> index) & 1));
        for (const [at, step] of steps.entries()) {
          const [[name], next] = [step, steps[at + 1]];
          // There writes run side by side, so a second window tries the next move at the same time.
          const isRaced = inject('postgres') && next && next[0] !== name;
          await Promise.all([play(step), isRaced && play(next)]);
          played.push(name);
          if (/^(vouch|approveChanges|putOnRoster|testAndAttest|signLists|rename)$/.test(name))
            expect(await gains(), played.join(', ')).toEqual([]);
        }
      }),
      { numRuns: Number(RIG_MODEL_RUNS), seed, endOnFailure: true },
    );
  },
);

test('the same moves do get there for the two people of a practice together', async () => {
  const { actor, gains } = await newWorld('practice', ['enter', 'execute'], 'owner');
  const strangers = () => actor.people.filter(({ isOwn }) => !isOwn);
  for (const name of `inventUser setPassword giveToken putOnRoster proof testAndAttest
    approveChanges approveChanges signLists`.split(/\s+/))
    await orRefused(actor.moves[name](strangers()));
  expect(new Set(await gains())).toEqual(
    new Set(['signs as another', 'invented', 'approved', 'later date']),
  );
});
