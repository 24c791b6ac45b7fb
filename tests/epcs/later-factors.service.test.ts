// A factor that comes after a prescriber's first two, and what must not let it count.
import { expect, onTestFinished, test } from 'vitest';
import { approvals, enrolmentLine, epcs, evidence } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { lockStatus, users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { finished, uploadFile } from '#tests/rigs/files.ts';
import { startMail } from '#tests/rigs/mail.ts';
import {
  expectRefusal,
  failure,
  password,
  pin,
  selected,
  useService,
} from '#tests/rigs/service.ts';
import { person, reader, slapdSkipReason, unit, wardPassword } from '#tests/rigs/slapd.ts';
import { connect, useSlapd } from '#tests/sync/directories/rig.ts';
import { byPassword, idOf, newHospital, newSite, rulesOf, sharedHospital } from './rig.ts';

const rig = useService({ publicUrl: 'https://id.harbour.example' });
const hospital = sharedHospital(rig);
const slapd = useSlapd(rig);

const enrolled = async (site, member) => site.enrol(await site.addPrescriber({}, member));
const active = async (site, member) => site.approve(await enrolled(site, member));

async function attestSpare(site, doctor, ...more) {
  const spare = await site.giveToken(doctor);
  await site.test(doctor, [spare.press(), ...more]);
  await site.attest(doctor);
  return spare;
}

test.for(['before the grant', 'before a suspension', 'during a suspension'])(
  'a spare that was attested %s is not let in by the approval that follows',
  async (when) => {
    const site = await hospital();
    const doctor = await (when === 'before the grant' ? enrolled(site) : active(site));
    const suspend = () => site.call(approvals.suspend, { ...idOf(doctor), note: 'Was not there' });
    if (when === 'during a suspension') await suspend();
    const spare = await attestSpare(site, doctor);
    if (when === 'before a suspension') await suspend();
    await site.approve(doctor);

    await expectRefusal(site.check(doctor, [byPassword, spare.press()]), 'factorAwaitsApproval');
    const { factors } = await site.call(evidence.pack, idOf(doctor));
    expect(factors.at(-1)).toMatchObject({ label: spare.serial, countedFrom: null });
    await site.signers[0].call(approvals.rejectChange, {
      kind: 'factors',
      ...idOf(doctor),
      note: 'No',
    });
  },
);

test('nor is one that came with a new password, while the first token is left', async () => {
  const site = await hospital();
  const doctor = await enrolled(site);
  await site.company.setSecrets(doctor, { password });
  await attestSpare(site, doctor, byPassword);
  await expectRefusal(site.begin([doctor]), 'notReadyForApproval');
});

test.skipIf(slapdSkipReason())(
  'a password that a directory keeps accepts no new token',
  async () => {
    const site = await newHospital(rig);
    const base = unit('prescribers');
    await slapd.add(base, person('lee', base.dn, { givenName: 'Ann', sn: 'Lee' }));
    const directory = await connect(site.company, slapd.connectionTo(base.dn), reader.password);
    await directory.sync();
    const user = await directory.named('lee');
    const [token, known] = [
      await site.giveToken(user),
      { factor: 'password', answer: wardPassword },
    ];
    const doctor = await active(site, { ...user, answers: () => [known, token.press()] });

    await expectRefusal(attestSpare(site, doctor, known), 'factorNotExpected');
    await site.test(doctor, [token.press()]);
    await site.attest(doctor);
    expect((await site.read(doctor)).credentials.map(({ objection }) => objection)).toEqual([
      null,
      null,
      null,
    ]);
  },
);

test('in the line, a prescriber accepts only what was shown, and never by testing the wrong token', async () => {
  const site = await hospital();
  const doctor = await site.addActive();
  const { call } = site.enroller;
  await site.giveToken(doctor);
  const { turnId } = await site.startTurn(doctor);
  const give = (answer, shown) => call(enrolmentLine.test, { turnId, ...answer, shown });
  for (const shown of [[], undefined])
    await expectRefusal(give(doctor.token.press(), shown), 'otherDevice');

  const { vouching } = await call(enrolmentLine.tests, { turnId });
  await site.giveToken(doctor);
  const shown = vouching.newFactors.map(({ deviceId }) => deviceId);
  await expectRefusal(give(byPassword, shown), 'recordChanged');
  expect((await call(enrolmentLine.tests, { turnId })).vouching.newFactors).toHaveLength(2);
});

test('a token whose model is corrected stops counting, and needs a witness again to count', async () => {
  const site = await hospital();
  const doctor = await active(site);
  const setModel = (model) =>
    site.call(hardwareTokens.setModel, {
      tokenIds: [doctor.token.tokenId],
      manufacturer: 'Example',
      model,
    });
  await setModel('Cheap');
  await expectRefusal(site.check(doctor), 'noFipsCertificate');
  await setModel('H6');
  await expectRefusal(site.check(doctor), 'factorNotWitnessed');
  await site.test(doctor, [byPassword]);
  await site.attest(doctor);
  expect((await site.check(doctor)).state).toBe('verified');
});

test('a file gives tokens in stock the model that they lack', async () => {
  const { call } = await rig.newCompany();
  const secret = '31'.repeat(20);
  async function outcomeOf(content) {
    const fileId = await uploadFile(call, content, 'tokens.csv');
    const job = await call(hardwareTokens.startImport, { fileId, type: 'hotp', encoding: 'hex' });
    return (await finished(call, job)).report.counts;
  }
  await outcomeOf(`serial,secret\nT1,${secret}`);
  const withModel = `serial,secret,manufacturer,model\nT1,${secret},Example,H6`;
  expect([await outcomeOf(withModel), await outcomeOf(withModel)]).toMatchObject([
    { updated: 1 },
    { unchanged: 1 },
  ]);
  expect((await call(hardwareTokens.list)).rows).toMatchObject([
    { manufacturer: 'Example', model: 'H6' },
  ]);
});

test('a seat holder who is handed two tokens at once has them listed for confirming', async () => {
  const site = await newSite(rig);
  const [clerk, doctor] = [
    await site.addMember(),
    await site.company.addPerson({ secrets: { password } }),
  ];
  await site.owner(epcs.appoint, rulesOf('practice', { enter: [clerk], execute: [doctor] }));
  const given = [await site.giveToken(doctor), await site.giveToken(doctor)];
  const [{ factors }] = (await site.call(approvals.queue)).changes;
  expect(factors.map(({ label }) => label).sort()).toEqual(
    given.map(({ serial }) => serial).sort(),
  );
});

test('a PIN that is changed by giving the old one goes on signing, and otherwise its owner is told', async () => {
  const site = await newHospital(rig);
  const mail = await startMail();
  onTestFinished(mail.close);
  await mail.connect(await site.company.session(), ['email']);
  const member = await site.addMember({ email: 'lee@harbour.example', secrets: { password, pin } });
  const doctor = await site.addPrescriber({}, member);
  const byPin = (answer) => [{ factor: 'pin', answer }, doctor.token.press()];
  await site.approve(await site.enrol(doctor, byPin(pin)));
  await doctor.call(sessions.confirmIdentity, doctor.token.press());
  const change = (newPin, currentPin) => doctor.call(selfService.setPin, { newPin, currentPin });

  expect((await failure(change('739146', '905172'))).fields).toHaveProperty('currentPin');
  await change('739146', pin);
  expect((await site.check(doctor, byPin('739146'))).state).toBe('verified');
  await change('582047');
  expect((await mail.next('lee@harbour.example', /no longer counts/)).text).toContain('PIN');
});

test('another doctor’s EMR id, or a licence in another state, needs a new approval', async () => {
  const site = await hospital();
  const [other, unmapped, moving] = [
    await site.addActive(),
    await site.addActive({ emrId: null }),
    await site.addActive(),
  ];
  await other.edit({ emrId: null });
  await unmapped.edit({ emrId: other.emrId.toLowerCase() });
  await moving.edit({ licence: { ...moving.licence, state: 'TX' } });
  for (const doctor of [unmapped, moving])
    await expectRefusal(site.check(doctor), 'prescriberSuspended');
});

test('an EMR that still asks by the witnessed user name is answered', async () => {
  const site = await hospital();
  const doctor = await active(site);
  await site.call(users.edit, { ...idOf(doctor), userName: 'after-marriage' });
  expect((await site.check(doctor)).prescriber.npi).toBe(doctor.npi);
});

test('a lock by hand shows on the roster, and a deletion ends the factors in the pack', async () => {
  const site = await hospital();
  const doctor = await active(site);
  await site.call(users.setLock, {
    ...selected(doctor),
    status: lockStatus.lock,
    reason: 'Review',
  });
  expect(await site.read(doctor)).toMatchObject({ state: 'blocked', blockers: ['accountLocked'] });

  const ends = async () =>
    (await site.call(evidence.pack, idOf(doctor))).factors.map(({ end }) => end?.because);
  await site.call(users.delete, selected(doctor));
  expect(await ends()).toEqual(['deleted', 'deleted']);
  await site.call(users.restore, selected(doctor));
  expect(await ends()).toEqual([undefined, undefined]);
});

test('the duties take the whole family name, with at least an initial', async () => {
  const site = await hospital();
  const doctor = await site.addPrescriber(
    {},
    await site.addMember({ firstName: 'Anna', lastName: 'van der Berg' }),
  );
  await site.proof(doctor);
  const { turnId } = await site.startTurn(doctor);
  const sign = (signature) => site.enroller.call(enrolmentLine.signTerms, { turnId, signature });
  for (const signature of ['Piet van Dijk', 'van', 'x y Berg', 'Piet van der Berg'])
    await expectRefusal(sign(signature), 'invalidInput');
  for (const signature of ['A. van der Berg', 'Anna Vanderberg']) await sign(signature);
});
