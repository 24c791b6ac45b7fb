// The changes to a prescriber that wait for a second person: a factor, a date and a name.
import { expect, onTestFinished, test } from 'vitest';
import { approvals, enrolmentLine } from '#contract/epcs';
import { passkeys } from '#contract/methods/passkeys';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { startMail } from '#tests/rigs/mail.ts';
import { enrolPasskey, newSecurityKey, runCeremony } from '#tests/rigs/passkey.ts';
import { expectRefusal, pin, useService } from '#tests/rigs/service.ts';
import {
  byPassword,
  byPin,
  certified,
  idOf,
  importRoster,
  newHospital,
  newPractice,
  papers,
  rosterLine,
} from './rig.ts';
import { approveChange, vouch, waiting } from './second-person.ts';

const rig = useService({ publicUrl: 'https://id.harbour.example' });

async function withSpareFactors() {
  const site = await newHospital(rig);
  const doctor = await site.addActive();
  const { enroller } = site;
  const spare = await site.giveToken(doctor, { by: enroller.call });
  const { turnId, secrets } = await site.startTurn(doctor);
  await enroller.call(factors.finishEnrolment, { flowId: secrets.flowId, answers: { pin } });
  const give = (answer) => enroller.call(enrolmentLine.test, { turnId, ...answer });
  for (const answer of [byPin, spare.press()]) await give(answer);
  const tests = () => enroller.call(enrolmentLine.tests, { turnId });
  return {
    site,
    doctor,
    give,
    tests,
    spare,
    check: () => site.check(doctor, [byPin, spare.press()]),
  };
}

test('a PIN and a spare token that one enroller attests sign nothing until a second person approves', async () => {
  const { site, doctor, check, give, spare } = await withSpareFactors();
  const mail = await startMail();
  onTestFinished(mail.close);
  await mail.connect(await site.company.session(), ['email']);
  await site.call(users.edit, { ...idOf(doctor), email: 'doctor@harbour.example' });
  await site.attest(doctor);

  await expectRefusal(check(), 'factorAwaitsApproval');
  await expectRefusal(give(spare.press()), 'factorDoesNotVouch');
  expect((await site.check(doctor)).state).toBe('verified');
  expect((await mail.next('doctor@harbour.example', /controlled substances/)).text).toContain(
    spare.serial,
  );

  await expectRefusal(approveChange(site, 'factors', doctor, site.enroller), 'seatNeeded');
  await approveChange(site, 'factors', doctor, site.signers[0]);
  expect((await check()).state).toBe('verified');
});

test('they count at once if the prescriber proves one that counts, in the line or later', async () => {
  const inLine = await withSpareFactors();
  expect((await inLine.tests()).vouching).toMatchObject({
    newFactors: [{ factor: 'pin' }, { label: inLine.spare.serial }],
    by: ['password', 'hardwareToken'],
  });
  await inLine.give(inLine.doctor.token.press());
  expect((await inLine.tests()).vouching).toBeNull();
  await inLine.site.attest(inLine.doctor);
  expect((await inLine.check()).state).toBe('verified');

  const later = await withSpareFactors();
  await later.site.attest(later.doctor);
  await expectRefusal(vouch(later.doctor, byPin), 'factorDoesNotVouch');
  await vouch(later.doctor, byPassword);
  expect((await later.check()).state).toBe('verified');
});

test('a proof does not cover a PIN that is set again after it, and a rejected factor never counts', async () => {
  const { site, doctor, give, check, spare } = await withSpareFactors();
  await give(byPassword);
  await site.company.setSecrets(doctor, { pin });
  await site.test(doctor, [byPin]);
  await site.attest(doctor);
  await expectRefusal(check(), 'factorAwaitsApproval');
  await site.signers[0].call(approvals.rejectChange, {
    kind: 'factors',
    ...idOf(doctor),
    note: 'Not hers',
  });
  await expectRefusal(check(), 'factorNotWitnessed');
  expect((await site.check(doctor, [byPassword, spare.press()])).state).toBe('verified');
});

test('a later date waits for a second person, by the form or by a file, and an earlier one does not', async () => {
  const site = await newHospital(rig);
  const doctor = await site.addActive();
  const [registration] = doctor.registrations;
  const roleEight = await site.company.as(roleIds.epcsEnroller);
  const expiries = async () => {
    const { registrations, licence } = (await site.check(doctor)).prescriber;
    return [registrations[0].expiry, (licence ?? (await site.read(doctor)).licence).expiry];
  };
  const earlier = { ...registration, expiry: site.inDays(700) };
  await doctor.edit({ registrations: [earlier] }, roleEight);
  await doctor.edit({ registrations: [{ ...registration, expiry: '2099-01-01' }] }, roleEight);
  const file = [
    'Username,DEA,License Expiration',
    `${doctor.userName},${doctor.deaNumber},2040-01-01`,
  ];
  expect((await importRoster(site.call, file)).report.examples[0].note).toContain('second person');
  expect((await importRoster(site.call, file)).report.counts.unchanged).toBe(1);
  expect(await expiries()).toEqual([earlier.expiry, doctor.licence.expiry]);

  const [shown] = await waiting(site, 'dates');
  await doctor.edit({ registrations: [{ ...registration, expiry: '2034-01-01' }] }, roleEight);
  const [first] = site.signers;
  const stale = {
    kind: 'dates',
    ...idOf(doctor),
    version: shown.version,
    answers: first.answers(),
  };
  await expectRefusal(first.call(approvals.approveChange, stale), 'recordChanged');
  await approveChange(site, 'dates', doctor, first);
  expect(await expiries()).toEqual(['2034-01-01', '2040-01-01']);
});

test('a seat holder cannot approve a date that they, or a key of theirs, entered', async () => {
  const site = await newPractice(rig);
  const { assistant, doctor } = site;
  await site.approve(await site.enrol(doctor));
  const other = await site.addActive();
  const renew = (person) =>
    person.edit(
      { registrations: [{ ...person.registrations[0], expiry: '2036-01-01' }] },
      assistant.call,
    );
  for (const person of [doctor, other]) await renew(person);
  await expectRefusal(approveChange(site, 'dates', other, assistant), 'sameSigner');
  expect(await approveChange(site, 'dates', doctor, doctor)).toEqual({ isDone: true });

  await site.giveToken(other, { by: assistant.call });
  await other.edit({ registrations: [{ ...other.registrations[0], expiry: '2099-01-01' }] });
  expect(await approveChange(site, 'dates', other, assistant)).toEqual({ isDone: false });
  expect((await site.read(other)).registrations).toEqual([
    expect.objectContaining(other.registrations[0]),
  ]);
});

test('the witnessed name stands for signing until a change is witnessed, and a rename stops nobody', async () => {
  const site = await newHospital(rig);
  const doctor = await site.approve(await site.enrol(await site.addPrescriber()));
  await site.call(users.edit, {
    ...idOf(doctor),
    firstName: 'Mallory',
    lastName: 'Other',
    userName: 'mother',
  });
  const signedAs = async () =>
    (await site.check(doctor, doctor.answers(), { userName: 'mother' })).user.fullName;
  expect(await signedAs()).toBe('Zoë Okafor');
  expect(await site.read(doctor)).toMatchObject({
    fullName: 'Zoë Okafor',
    state: 'active',
    warnings: [expect.stringContaining('Mallory Other')],
  });
  expect(
    (await site.enroller.call(enrolmentLine.queue, { lineId: rosterLine })).rows,
  ).toMatchObject([idOf(doctor)]);

  await site.enroller.call(enrolmentLine.proof, { ...idOf(doctor), ...papers });
  expect(await signedAs()).toBe('Mallory Other');
});

test('a prescriber who takes a colleague’s witnessed user name does not pass under it', async () => {
  const site = await newHospital(rig);
  const [one, other] = [
    await site.enrol(await site.addPrescriber()),
    await site.enrol(await site.addPrescriber()),
  ];
  await site.approve(one, other);
  await site.call(users.edit, { ...idOf(other), userName: 'moved-aside' });
  await site.call(users.edit, { ...idOf(one), userName: other.userName });
  await expectRefusal(
    site.check(one, one.answers(), { userName: other.userName }),
    'nameNotWitnessed',
  );
});

test.for([
  [['usb'], 'verified'],
  [['internal', 'hybrid'], 'factorNotExpected'],
])('a passkey that is reached by %s: %s', async ([transports, outcome]) => {
  const site = await newHospital(rig);
  const doctor = await site.addPrescriber();
  await doctor.call(sessions.confirmIdentity, doctor.token.press());
  const key = await enrolPasskey(rig, doctor.call, newSecurityKey({ transports }));
  const { companyHostName } = site.company;
  const touch = async () => ({
    factor: 'passkey',
    answer: await runCeremony(rig, key, (proof) =>
      rig.anyone(passkeys.beginSignIn, { companyHostName, ...proof }),
    ),
  });
  await site.proof(doctor);
  const testing = site.test(doctor, [byPassword, await touch()]);
  if (outcome !== 'verified') return expectRefusal(testing, outcome);
  await testing;
  const { deviceId } = (await site.read(doctor)).credentials.find(
    ({ factor }) => factor === 'passkey',
  );
  await site.attest(doctor, { models: { [deviceId]: certified.model } });
  await site.approve(doctor);
  expect((await site.check(doctor, [byPassword, await touch()])).state).toBe(outcome);
});
