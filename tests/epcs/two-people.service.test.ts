// The ways in which one person could come to sign for another, and the way through for honest people.
import { expect, onTestFinished, test } from 'vitest';
import { applications } from '../../contract/applications/index.ts';
import { approvals, enrolmentLine, epcs, evidence } from '../../contract/epcs/index.ts';
import { factors } from '../../contract/factors/index.ts';
import { passkeys } from '../../contract/passkeys/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { sessions } from '../../contract/sessions/index.ts';
import { tokens } from '../../contract/tokens/index.ts';
import { users } from '../../contract/users/index.ts';
import { confirmAsHost } from '../../service/index.ts';
import { download } from '../rigs/files.ts';
import { startMail } from '../rigs/mail.ts';
import { enrolPasskey, newSecurityKey, runCeremony } from '../rigs/passkey.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  password,
  pin,
  selected,
  useService,
  verification,
} from '../rigs/service.ts';
import {
  byPassword,
  certified,
  idOf,
  importRoster,
  newHospital,
  newPractice,
  newSite,
  papers,
  rosterLine,
  rulesOf,
} from './rig.ts';

const rig = useService({ publicUrl: 'https://id.harbour.example' });
const byPin = { factor: 'pin', answer: pin };

/** Sets their password anew, to the same text, so that the rig can still sign in as them. */
async function resetPassword(site, person) {
  await site.company.setSecrets(person, { password });
  person.call.signInAgain();
}

async function replaceToken(site, person) {
  await site.call(tokens.takeBack, { tokenId: person.token.tokenId, verification });
  Object.assign(person.token, await site.giveToken(person));
  person.call.signInAgain();
}

const waiting = async (site, kind) =>
  (await site.call(approvals.queue)).changes.filter((change) => change.kind === kind);

async function approveChange(site, kind, person, by) {
  const { version } = (await waiting(site, kind)).find(
    (one) => one.uniqueUserId === person.uniqueUserId,
  );
  return by.call(approvals.approveChange, {
    kind,
    ...idOf(person),
    version,
    answers: by.answers(),
  });
}

async function vouch(person, answer) {
  const { rows } = await person.call(epcs.ownNewFactors);
  return person.call(epcs.vouchOwn, { ...answer, shown: rows.map(({ deviceId }) => deviceId) });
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

test('a leaver’s evidence pack keeps each factor that counted, with its witness, certificate and end', async () => {
  const site = await newHospital(rig);
  const doctor = await site.approve(await site.enrol(await site.addPrescriber()));
  await site.check(doctor);
  rig.clock.now += day;
  await site.call(users.offboard, selected(doctor));
  const leftAt = new Date(rig.clock.now).toISOString();
  await site.changeRules(site.rules({}, { tokenModels: [{ ...certified, certificate: '9999' }] }));

  const pack = await site.call(evidence.pack, idOf(doctor));
  const common = {
    witness: { byId: site.enroller.uniqueUserId },
    end: { at: leftAt, because: 'offboarded' },
  };
  expect(pack.factors).toMatchObject([
    { factor: 'password', certificate: null, ...common },
    {
      factor: 'hardwareToken',
      label: doctor.token.serial,
      model: certified.model,
      certificate: '4021',
      ...common,
    },
  ]);
  expect(pack.records.map(({ event }) => event)).toContain('userOffboarded');
});

test('Test an EMR check gives what the EMR gets, for someone who is not assigned to it', async () => {
  const site = await newHospital(rig);
  const doctor = await site.addActive();
  const trial = () =>
    site.call(epcs.tryCheck, { ...idOf(doctor), factors: ['password', 'hardwareToken'] });
  expect(await trial()).toMatchObject({ refusal: null, application: { name: 'Charts' } });
  const { applicationId } = site.emr;
  await (
    await site.company.session()
  )(applications.edit, { applicationId, name: 'Charts', isForEveryone: false });
  const { error } = await failure(site.check(doctor));
  expect((await trial()).refusal.error).toBe(error);
  await site.call(applications.setStatus, { applicationId, status: 'inactive' });
  expect((await trial()).refusal.error).toBe('applicationInactive');
});

test('a licence that is about to end is warned of, as a registration is', async () => {
  const site = await newHospital(rig);
  const doctor = await site.addActive();
  await doctor.edit({ licence: { ...doctor.licence, expiry: site.inDays(20) } });
  await site.doChores();
  expect((await site.read(doctor)).warnings).toEqual([
    expect.stringContaining(doctor.licence.number),
  ]);
  expect(await site.log({ event: 'licenceExpiring' })).toMatchObject([{ detail: { within: 30 } }]);
});

test('tokens with no model are given one, even after they were handed out and tested', async () => {
  const site = await newHospital(rig);
  const person = await site.company.addPerson({ secrets: { password } });
  const token = await site.giveToken(person, { make: {} });
  const doctor = await site.addPrescriber(
    {},
    { ...person, answers: () => [byPassword, token.press()] },
  );
  await site.proof(doctor);
  await site.test(doctor, doctor.answers());
  await expectRefusal(site.attest(doctor), 'twoFactorsNeeded');

  expect((await site.call(tokens.counts)).withoutModel).toBe(1);
  const other = await rig.newCompany();
  await expectRefusal(
    other.call(tokens.setModel, { tokenIds: [token.tokenId], model: 'H6' }),
    'tokenNotFound',
  );
  expect(await site.call(tokens.setModel, { manufacturer: 'Example', model: 'H6' })).toEqual({
    changed: 1,
  });
  await site.attest(doctor);
  expect((await site.read(doctor)).state).toBe('enrolled');
});

test('the first rules need two people who can sign, and the duties need the prescriber’s name', async () => {
  const empty = await newSite(rig);
  for (const seats of [{}, { proof: [await empty.addMember()], enter: [await empty.addMember()] }])
    await expectRefusal(empty.owner(epcs.appoint, rulesOf('institution', seats)), 'tooFewSeated');

  const site = await newHospital(rig);
  const doctor = await site.addPrescriber();
  await site.proof(doctor);
  const { turnId } = await site.startTurn(doctor);
  const sign = (signature) => site.enroller.call(enrolmentLine.signTerms, { turnId, signature });
  for (const signature of ['x y', 'Zoë', 'The Enroller', '....'])
    expect((await failure(sign(signature))).fields.signature).toContain('Zoë Okafor');
  for (const signature of ['zoe okafor', 'Dr. Z. Okafor, MD', 'OKAFOR, Zoë']) await sign(signature);
});

test('someone is at another desk only while that desk’s session lasts, and has not left the line', async () => {
  const site = await newHospital(rig);
  const doctor = await site.addPrescriber();
  const { call } = site.enroller;
  const inLine = { ...idOf(doctor), lineId: rosterLine };
  await site.proof(doctor);
  await site.startTurn(doctor);
  rig.clock.now += minute;
  expect((await call(enrolmentLine.queue, { lineId: rosterLine })).rows).toMatchObject([
    { isAtOtherDesk: false },
  ]);

  const elsewhere = await site.company.session();
  const isElsewhere = async () => (await call(enrolmentLine.open, inLine)).otherDesk !== null;
  await elsewhere(enrolmentLine.open, inLine);
  expect(await isElsewhere()).toBe(true);
  await elsewhere(enrolmentLine.leave);
  expect(await isElsewhere()).toBe(false);
  await elsewhere(enrolmentLine.open, inLine);
  await elsewhere(sessions.signOut);
  expect(await isElsewhere()).toBe(false);
});

test('the roster import saves its refused rows, which import once they are mended', async () => {
  const site = await newHospital(rig);
  const person = await site.company.addPerson();
  const lines = ['Username;DEA #;Ward', `${person.userName};AO1234567;=4`, 'nobody;AB1234563;'];
  const { report } = await importRoster(site.call, lines, { dryRun: true });
  const saved = String(await download(site.call, report.refusedFile));
  expect(saved.trim().split('\r\n')).toEqual([
    'Line,Reason,Username,DEA #,Ward',
    expect.stringMatching(/^2,.*,AO1234567,'=4$/),
    expect.stringMatching(/^3,.*,nobody,AB1234563,$/),
  ]);
  const again = await importRoster(site.call, [saved.replaceAll('AO1234567', 'AO1234563')]);
  expect(again.report.counts).toMatchObject({ created: 1, refused: 1 });
});
