import { sql } from 'kysely';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { biometrics } from '#contract/methods/biometrics';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { runTasksOf } from '#tests/rigs/scheduled-tasks.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  day,
  expectRefusal,
  failure,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { atStation, newDesk } from './rig.ts';

const rig = useService();

const runScheduledTasks = ({ caller }) => runTasksOf(rig.runtime, caller);

async function enrolled(...parts) {
  const company = await newDesk(rig);
  for (const part of parts) await company.desk.enrol(company.nurse, part, 1);
  return company;
}

test('nothing is captured before the person has signed, and the record keeps the exact text', async () => {
  const { desk, nurse, status, log, call } = await newDesk(rig);
  const enrolment = await desk.start(nurse);
  expect(enrolment.hasConsent).toBe(false);
  await expectRefusal(desk.challenge(enrolment), 'consentNeeded');

  await desk.sign(enrolment, 'es');
  const { text } = await call(biometrics.consentDocument, { language: 'es' });
  expect(text).toMatch(/^Harbour General le pide su consentimiento.*tres años/s);
  expect((await status()).consent).toMatchObject({
    ...{ language: 'es', version: 1, text, signature: 'Zoë Okafor', endedAt: null },
    ...{
      operator: 'Grace Okoro (owner)',
      station: 'Ward 4',
      signedAt: new Date(rig.clock.now).toISOString(),
    },
  });
  expect(await log({ pageSize: 2 })).toMatchObject([
    { event: 'consentSigned', detail: { language: 'es', version: 1 } },
    {
      event: 'captureBegun',
      reason: 'consentNeeded',
      subjectName: expect.stringContaining('Zoë Okafor'),
    },
  ]);
  expect((await desk.start(nurse, 'leftPalm')).hasConsent).toBe(true);
});

test('each language has its own versions, and a reset is a version too', async () => {
  const { call, log } = await rig.newCompany();
  const save = (wording) => call(biometrics.saveConsentDocument, { language: 'en', wording });
  expect(await save('{{company}} keeps it.\nFor a year.')).toMatchObject({
    version: 2,
    text: 'Harbour General keeps it.\nFor a year.',
    isCustom: true,
  });
  expect((await save('{{company}} keeps it.\nFor a year.')).version).toBe(2);
  expect((await call(biometrics.consentDocument, { language: 'es' })).version).toBe(1);
  expect(await call(biometrics.resetConsentDocument, { language: 'en' })).toMatchObject({
    version: 3,
    isCustom: false,
  });
  expect(await log({ event: 'consentDocumentChanged' })).toHaveLength(2);
  expect((await (await rig.newCompany()).call(biometrics.consentDocument)).version).toBe(1);

  for (const wording of [' ', 'Dear {{name}}', 'a\u0000b', 'x'.repeat(20_001)])
    expect((await failure(save(wording))).fields).toHaveProperty('wording');
});

test('a new version is signed before anything new is enrolled, and leaves what was enrolled working', async () => {
  const { desk, nurse, call } = await enrolled('face');
  const enrolment = await desk.start(nurse, 'leftPalm');
  const challenge = await desk.challenge(enrolment);
  await call(biometrics.saveConsentDocument, { language: 'en', wording: 'New words.' });
  await expectRefusal(desk.submit(challenge, 1), 'consentNeeded');
  const outdated = {
    flowId: enrolment.flowId,
    language: 'en',
    version: 2,
    text: 'Other words.',
    signature: 'Zoë',
  };
  await expectRefusal(desk.operator(biometrics.signConsent, outdated), 'consentChanged');
  await desk.check(nurse, 'face', 1);

  rig.clock.now += 1000;
  await desk.sign(enrolment);
  expect((await call(biometrics.consents)).rows).toMatchObject([
    { version: 2, text: 'New words.', endedAt: null },
    { version: 1, text: expect.stringContaining('biometric'), endedBecause: 'replaced' },
  ]);
});

test('withdrawal destroys every template and any that is half made, and leaves receipts', async () => {
  const { desk, nurse, uniqueUserId, call, status, enrolledParts, log, session } = await enrolled(
    'face',
    'leftPalm',
  );
  const halfMade = await desk.start(nurse, 'rightPalm');
  await desk.capture(halfMade, 2);
  await expectRefusal(call(biometrics.withdraw, { uniqueUserId }), 'verificationNeeded');
  const own = await session(nurse.userName);
  await call(biometrics.withdraw, { uniqueUserId, verification });

  await expectRefusal(own(biometrics.mine), 'unauthorized');
  expect(await enrolledParts()).toEqual([]);
  await expectRefusal(desk.challenge(halfMade), 'flowExpired');
  const { consent, receipts } = await status();
  expect([consent, receipts]).toMatchObject([
    null,
    [{ reason: 'withdrawn' }, { reason: 'withdrawn' }],
  ]);
  const logged = (await log({ event: 'factorRemoved' })).map(({ detail }) => detail.receiptId);
  expect(logged.sort()).toEqual(receipts.map(({ receiptId }) => receiptId).sort());
  expect((await call(biometrics.consents)).rows).toMatchObject([{ endedBecause: 'withdrawn' }]);
  expect((await desk.start(nurse)).hasConsent).toBe(false);
  await expectRefusal(call(biometrics.withdraw, { uniqueUserId, verification }), 'noConsent');
});

test('a person can withdraw even when the policy leaves them no other way in', async () => {
  const company = await enrolled('face');
  const own = await company.session(company.nurse.userName);
  await demand(company.call, { second: ['face'] });
  await own(biometrics.withdrawOwn);
  expect((await own(biometrics.mine)).receipts).toMatchObject([
    { destroyedBy: expect.stringContaining('Zoë Okafor') },
  ]);
});

test('removal takes one template or one kind, ends sessions, and leaves the consent', async () => {
  const company = await enrolled('face', 'leftPalm', 'rightPalm');
  const { call, uniqueUserId, enrolledParts, nurse } = company;
  const own = await company.session(nurse.userName);
  const checked = { uniqueUserId, verification };
  const deactivate = { ...checked, authenticationId: 4, processType: 'deactivate' };
  await expectRefusal(own(biometrics.process, deactivate), 'forbidden');

  await call(biometrics.remove, { ...checked, part: 'leftPalm' });
  expect(await enrolledParts()).toEqual(['face', 'rightPalm']);
  await expectRefusal(own(biometrics.mine), 'unauthorized');
  await expectRefusal(
    call(biometrics.remove, { ...checked, part: 'leftPalm' }),
    'templateNotFound',
  );
  expect(await call(biometrics.process, deactivate)).toEqual({ outcome: 'deactivated' });
  await call(factors.remove, { ...checked, factor: 'face' });
  expect(await company.status()).toMatchObject({
    consent: { endedAt: null },
    receipts: Array(3).fill({ reason: 'removed' }),
  });
});

test("offboarding destroys a leaver's templates, and the records outlive the account", async () => {
  const company = await enrolled('face');
  const { call, nurse, uniqueUserId } = company;
  await call(users.offboard, selected(nurse));
  expect((await company.status()).receipts).toMatchObject([{ reason: 'offboarded' }]);

  await call(users.delete, selected(nurse));
  rig.clock.now += 31 * day;
  await runScheduledTasks(company);
  expect(await company.log({ event: 'userErased' })).toHaveLength(1);
  for (const list of [biometrics.consents, biometrics.receipts]) {
    expect(await call(list, { search: 'zoe oka' })).toMatchObject({
      total: 1,
      rows: [{ uniqueUserId }],
    });
    expect((await call(list, { search: 'nobody' })).total).toBe(0);
    expect(String(await exportFile(call, list, 'csv'))).toContain('Zoë Okafor');
  }
  const { db } = rig.runtime.read(company.caller);
  await expect(db.deleteFrom('receipts').execute()).rejects.toThrow('append-only');
});

test('a template is destroyed three years after its last match, and the consent ends with the last', async () => {
  const company = await enrolled('face', 'leftPalm');
  const [{ enrolled: face }] = (await company.status()).rows;
  expect(Number(face.destroyAt.slice(0, 4)) - Number(face.at.slice(0, 4))).toBe(3);
  rig.clock.now += 100 * day;
  const desk = await atStation(rig, company);
  await desk.check(company.nurse, 'palm', 1);
  await expectRefusal(desk.check(company.nurse, 'face', 2), 'notRecognised');

  rig.clock.now = Date.parse(face.destroyAt) - 1;
  await runScheduledTasks(company);
  expect(await company.enrolledParts()).toEqual(['face', 'leftPalm']);
  rig.clock.now += 1;
  await runScheduledTasks(company);
  expect(await company.status()).toMatchObject({
    consent: { endedAt: null },
    receipts: [{ part: 'face', reason: 'idle', destroyedBy: 'Lanyard' }],
  });
  rig.clock.now += 101 * day;
  await runScheduledTasks(company);
  expect([await company.enrolledParts(), (await company.status()).consent]).toEqual([[], null]);
});

test("a destroyed template's bytes are gone from the SQLite file", async ({ skip }) => {
  skip(!!rig.database.url, 'PostgreSQL keeps dead rows until it vacuums.');
  const { call, caller, uniqueUserId } = await enrolled('face', 'leftPalm');
  const { db } = rig.runtime.read(caller);
  const stored = await db.selectFrom('biometricTemplates').select('sealed').execute();
  const countInFile = async () => {
    await sql`pragma wal_checkpoint(truncate)`.execute(rig.runtime.installation);
    const file = readFileSync(rig.database.file);
    return stored.filter(({ sealed }) => file.includes(sealed.subarray(-64))).length;
  };
  expect(await countInFile()).toBe(2);
  await call(biometrics.withdraw, { uniqueUserId, verification });
  expect(await countInFile()).toBe(0);
});
