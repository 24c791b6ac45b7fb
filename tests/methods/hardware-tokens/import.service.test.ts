import { expect, test } from 'vitest';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { roleIds } from '#contract/people/roles';
import { sessions } from '#contract/sign-in/sessions';
import { exportFile, finished } from '#tests/rigs/files.ts';
import { expectRefusal, useService } from '#tests/rigs/service.ts';
import { caseFile, hotp, rfcKey, totp, yubiKey } from './devices.ts';
import { fob, inTurn, withToken } from './rig.ts';

const rig = useService();

async function importFile({ call }, content, options) {
  const bytes = Buffer.from(content);
  const part = { fileName: 'seeds.csv', size: bytes.length, content: bytes.toString('base64') };
  const { fileId } = await call(hardwareTokens.upload, part);
  return {
    fileId,
    ...(await finished(call, await call(hardwareTokens.startImport, { fileId, ...options }))),
  };
}

test('a preview changes nothing, and a second import overwrites nothing', async () => {
  const company = await withToken(rig, yubiKey);
  const file = caseFile('tokens-oath.csv');
  expect((await importFile(company, file, { dryRun: true })).report.counts.created).toBe(1);
  expect(await company.stock()).toHaveLength(1);

  const { fileId } = await importFile(company, file);
  await expectRefusal(company.call(hardwareTokens.startImport, { fileId }), 'fileNotFound');
  const serial = 'H-0042';
  await company.activate('225706', { serial });
  expect((await importFile(company, file)).report.counts.unchanged).toBe(1);
  const { report } = await importFile(company, `${serial},${'ab'.repeat(20)},hotp`);
  expect(report.examples).toMatchObject([
    { outcome: 'refused', note: expect.stringContaining('not overwritten') },
  ]);
  const session = await company.session('zokafor');
  const answer = (code) =>
    session(sessions.confirmIdentity, { factor: 'hardwareToken', answer: code });
  expect(await inTurn(answer, ['225706', hotp(501)])).toBe('codeUsed ok');
});

test('a wrong password imports nothing, says why, and is logged without the password', async () => {
  const company = await rig.newCompany();
  const file = caseFile('tokens-password.pskcxml');
  const job = await importFile(company, file, { password: 'wrong horse' });
  expect(job.failure.message).toBe(
    'The password or key does not open this file. Nothing was imported.',
  );
  expect((await company.call(hardwareTokens.list)).total).toBe(0);
  await importFile(company, file, { password: 'correct horse' });
  const { uniqueUserId } = await company.addPerson();
  await company.call(hardwareTokens.activate, {
    uniqueUserId,
    serial: '00770001',
    code: hotp(7, 8),
  });
  const log = await company.log({ event: 'tokenImportEnded' });
  expect(log.map(({ reason }) => reason)).toEqual([null, 'tokenPasswordWrong']);
  expect(JSON.stringify(await company.log())).not.toContain('horse');
});

test('a token that a file names someone for is set aside, and works only after a live code', async () => {
  const company = await withToken(rig, { ...fob, serial: 'Spare' });
  const row = (upn, serial) => `${upn},${serial},GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ,30`;
  const file = [
    'upn,serial number,secret key,time interval',
    row('Zoe@harbour.example', 1),
    row('kim', 2),
    row('owner', 3),
  ].join('\n');
  const asManager = { call: await company.as(roleIds.userManager) };
  expect((await importFile(asManager, file)).report.examples.map(({ note }) => note)).toEqual(
    [/Set aside for Zoë/, /Nobody has/, /cannot assign/].map((note) => expect.stringMatching(note)),
  );
  expect(await company.stock({ state: 'assigned' })).toMatchObject([
    { serial: '1', isActive: false },
  ]);
  await expectRefusal((await company.signedIn())(totp(rig.clock.now)), 'factorNotEnrolled');
  await company.activate(totp(rig.clock.now), { serial: '1' });
  expect(await company.isEnrolled()).toBe(true);

  await company.addPerson({ userName: 'kim' });
  expect((await importFile(asManager, file)).report.counts).toMatchObject({
    updated: 1,
    unchanged: 2,
  });
});

test('a long file is imported in steps, each token once', async () => {
  const company = await rig.newCompany();
  const file = Array.from({ length: 1100 }, (_, serial) => `${serial},${rfcKey}`).join('\n');
  expect(await importFile(company, file, { type: 'totp' })).toMatchObject({
    done: 1100,
    state: 'done',
  });
  const exported = String(await exportFile(company.call, hardwareTokens.list, 'csv'));
  expect(new Set(exported.trim().split('\n')).size).toBe(1101);
});
