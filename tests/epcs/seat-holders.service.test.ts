// How one person could come to act as the seat holders, and the way through for honest people.
import { expect, test } from 'vitest';
import { approvals, enrolmentLine, epcs } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { confirmAsHost } from '#service';
import {
  expectRefusal,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { byPassword, byPin, newHospital, newPractice, newSite, rulesOf } from './rig.ts';
import { approveChange, vouch, waiting } from './second-person.ts';

const rig = useService({ publicUrl: 'https://id.harbour.example' });

/** Sets their password anew, to the same text, so that the rig can still sign in as them. */
async function resetPassword(site, person) {
  await site.company.setSecrets(person, { password });
  person.call.signInAgain();
}

async function replaceToken(site, person) {
  await site.call(hardwareTokens.takeBack, { tokenId: person.token.tokenId, verification });
  Object.assign(person.token, await site.giveToken(person));
  person.call.signInAgain();
}

test.for([
  ['password', resetPassword],
  ['token', replaceToken],
])(
  'a seat holder’s %s that someone else set signs nothing until another holder confirms it',
  async ([, reset]) => {
    const site = await newHospital(rig);
    const [first, second] = site.signers;
    const doctor = await site.addEnrolled();
    await reset(site, first);
    await expectRefusal(site.begin([doctor]), 'seatFactorUnconfirmed');
    await expectRefusal(
      first.call(epcs.propose, { rules: site.rules(), answers: first.answers() }),
      'seatFactorUnconfirmed',
    );
    await expectRefusal(approveChange(site, 'seatFactors', first, first), 'ownEpcsRecord');

    expect(await approveChange(site, 'seatFactors', first, second)).toEqual({ isDone: true });
    await site.approve(doctor);
    expect((await site.check(doctor)).state).toBe('verified');
    expect((await site.log({ event: 'seatFactorsConfirmed' }))[0]).toMatchObject({
      actorId: second.uniqueUserId,
      subjectId: first.uniqueUserId,
    });
  },
);

test('an administrator who resets all five can neither enrol, sign nor confirm, and changing it again is no help', async () => {
  const site = await newHospital(rig);
  const [first, second] = site.signers;
  const [invented, enrolled] = [await site.addPrescriber(), await site.addEnrolled()];
  for (const holder of [site.enroller, ...site.signers]) await resetPassword(site, holder);
  for (const newPassword of ['Quay-Beacon-Tide-77', password])
    await first.call(sessions.changePassword, {
      currentPassword: newPassword === password ? 'Quay-Beacon-Tide-77' : password,
      newPassword,
    });

  await expectRefusal(site.proof(invented), 'seatFactorUnconfirmed');
  await expectRefusal(site.begin([enrolled]), 'seatFactorUnconfirmed');
  await expectRefusal(approveChange(site, 'seatFactors', first, second), 'seatFactorUnconfirmed');

  // Whoever has the service's own computer is the way out.
  for (const { userName } of [first, site.enroller])
    await confirmAsHost(rig.runtime, site.company.caller, { userName });
  await approveChange(site, 'seatFactors', second, first);
  await site.proof(invented);
  await site.sign(await site.begin([enrolled]), 1);
});

test('a holder who changes their own password, or is handed a first token once seated, needs nobody', async () => {
  const site = await newSite(rig);
  const [clerk, doctor] = [
    await site.addMember(),
    await site.company.addPerson({ secrets: { password } }),
  ];
  await site.owner(epcs.appoint, rulesOf('practice', { enter: [clerk], execute: [doctor] }));
  const token = await site.giveToken(doctor);
  const asDoctor = site.consoleOf(doctor.userName);
  const newPassword = 'Quay-Beacon-Tide-77';
  await asDoctor(sessions.changePassword, { currentPassword: password, newPassword });
  const rules = rulesOf(
    'practice',
    { proof: [clerk], enter: [clerk], execute: [doctor] },
    { tokenModels: [] },
  );
  await asDoctor(epcs.propose, {
    rules: { ...rules, seats: { ...rules.seats, proof: [] } },
    answers: [{ factor: 'password', answer: newPassword }, token.press()],
  });
  expect(await waiting(site, 'seatFactors')).toEqual([]);
  await site.giveToken(doctor);
  expect(await waiting(site, 'seatFactors')).toHaveLength(1);
});

test('in a practice of two, the one who made the reset confirms it only once the other has proven what they still have', async () => {
  const site = await newPractice(rig);
  const { assistant, doctor } = site;
  await assistant.call(sessions.confirmIdentity, assistant.token.press());
  const spare = await site.giveToken(doctor, { by: assistant.call });
  doctor.call.signInAgain();
  const propose = () =>
    doctor.call(epcs.propose, { rules: site.rules(), answers: [byPassword, spare.press()] });

  expect(await approveChange(site, 'seatFactors', doctor, assistant)).toEqual({ isDone: false });
  await expectRefusal(propose(), 'seatFactorUnconfirmed');
  await expectRefusal(vouch(doctor, spare.press()), 'factorDoesNotVouch');
  await vouch(doctor, byPassword);
  await propose();
});

test('a seated doctor who chooses a PIN in the line signs with it, with no further step', async () => {
  const site = await newPractice(rig);
  const { assistant, doctor } = site;
  await site.proof(doctor);
  await assistant.call(sessions.confirmIdentity, assistant.token.press());
  const { turnId, secrets } = await site.startTurn(doctor);
  await assistant.call(enrolmentLine.signTerms, { turnId, signature: doctor.fullName });
  await assistant.call(factors.finishEnrolment, { flowId: secrets.flowId, answers: { pin } });
  for (const answer of [byPassword, byPin, doctor.token.press()])
    await assistant.call(enrolmentLine.test, { turnId, ...answer });
  await site.attest(doctor);
  doctor.call.signInAgain();
  const listId = await site.begin([doctor]);
  await doctor.call(approvals.signList, {
    listId,
    signatures: 1,
    answers: [byPin, doctor.token.press()],
  });
  expect((await site.check(doctor, [byPin, doctor.token.press()])).state).toBe('verified');
});

test('nobody changes the rules with a second account of their own making', async () => {
  const site = await newHospital(rig);
  const [first, ...others] = site.signers;
  const puppet = await site.addMember({ roleId: roleIds.owner });
  const rules = site.rules({ approve: [first], enter: [await site.addMember()] });
  await puppet.call(epcs.propose, { rules, answers: puppet.answers() });
  const confirm = async (by) =>
    by.call(epcs.confirm, {
      proposalId: (await site.call(epcs.setUp)).proposal.proposalId,
      answers: by.answers(),
    });

  await site.call(users.giveRole, { ...selected(first), roleId: roleIds.owner });
  first.call.signInAgain();
  await first.call(users.add, { userName: 'someone', firstName: 'Some' });
  await expectRefusal(confirm(first), 'secondPersonUnproven');

  await site.company.deactivate(first, ...others);
  await expectRefusal(
    confirm(await site.addMember({ roleId: roleIds.owner })),
    'secondPersonUnproven',
  );
  await confirmAsHost(rig.runtime, site.company.caller, { userName: undefined });
  expect((await site.call(epcs.setUp)).proposal).toBeNull();
});
