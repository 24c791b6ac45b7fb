// The pack, the trial, the line and the roster say what is so.
import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { enrolmentLine, epcs, evidence } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { download } from '#tests/rigs/files.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  password,
  selected,
  useService,
} from '#tests/rigs/service.ts';
import {
  byPassword,
  certified,
  idOf,
  importRoster,
  newHospital,
  newSite,
  rosterLine,
  rulesOf,
} from './rig.ts';

const rig = useService({ publicUrl: 'https://id.harbour.example' });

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
  await site.runScheduledTasks();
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

  expect((await site.call(hardwareTokens.counts)).withoutModel).toBe(1);
  const other = await rig.newCompany();
  await expectRefusal(
    other.call(hardwareTokens.setModel, { tokenIds: [token.tokenId], model: 'H6' }),
    'tokenNotFound',
  );
  expect(
    await site.call(hardwareTokens.setModel, { manufacturer: 'Example', model: 'H6' }),
  ).toEqual({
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
