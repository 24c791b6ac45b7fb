import { describe, expect, test } from 'vitest';
import { factors } from '../../contract/factors/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { sessions } from '../../contract/sessions/index.ts';
import { tokens } from '../../contract/tokens/index.ts';
import { users } from '../../contract/users/index.ts';
import { exportFile, finished } from '../rigs/files.ts';
import {
  expectRefusal,
  failure,
  outcomes,
  password,
  selected,
  useService,
  verification,
} from '../rigs/service.ts';
import { caseFile, hotp, rfcKey, totp, touch, yubiKey } from './devices.ts';

const rig = useService();

const fob = {
  serial: 'H-0042',
  type: 'hotp',
  secret: rfcKey,
  manufacturer: 'Example',
  model: 'H6',
};

async function withToken(details = fob) {
  const company = await rig.newCompany();
  const person = await company.addPerson({
    userName: 'zokafor',
    email: 'zoe@harbour.example',
    secrets: { password },
  });
  const { uniqueUserId } = person;
  const { tokenId } = await company.call(tokens.add, details);
  const factor = details.type === 'yubico' ? 'yubiKey' : 'hardwareToken';
  return {
    ...company,
    person,
    tokenId,
    activate: (code, more) =>
      company.call(tokens.activate, {
        uniqueUserId,
        serial: details.serial,
        code,
        verification,
        ...more,
      }),
    stock: async (filter) => (await company.call(tokens.list, filter)).rows,
    isEnrolled: async () =>
      (await company.call(factors.list, { uniqueUserId })).rows.find((row) => row.factor === factor)
        .enrolled,
    /** Gives the function that answers with a code, in a session of the person's. */
    async signedIn() {
      const session = await company.session('zokafor');
      return (answer) => session(sessions.confirmIdentity, { factor, answer });
    },
  };
}

/** The outcome of each answer, given one after another. */
async function inTurn(answer, codes) {
  const results = [];
  for (const code of codes) results.push(...(await outcomes([answer(code)])));
  return results.join(' ');
}

describe('codes', () => {
  test('an HOTP token at counter 500 takes that code once, no earlier one, and few later', async () => {
    const company = await withToken({ ...fob, counter: 500 });
    await expectRefusal(company.activate('743764'), 'codeUsed');
    await company.activate('225 706');
    const answer = await company.signedIn();
    expect(await inTurn(answer, ['225706', '743764', hotp(512), hotp(511), hotp(505)])).toBe(
      'codeUsed codeUsed wrongAnswer ok codeUsed',
    );
    const { tokenId } = company;
    await expectRefusal(
      company.call(tokens.resync, { tokenId, code: hotp(900), nextCode: hotp(902) }),
      'tokenCodesWrong',
    );
    await company.call(tokens.resync, { tokenId, code: hotp(900), nextCode: hotp(901) });
    expect(await inTurn(answer, [hotp(901), hotp(902)])).toBe('codeUsed ok');
  });

  test('a TOTP token takes a live code once, and one that runs ahead after a resync', async () => {
    rig.clock.now = 1_800_000_000_000 - 3_600_000;
    const company = await withToken({ ...fob, type: 'totp' });
    await company.activate(totp(rig.clock.now));
    rig.clock.now = 1_800_000_000_000;
    const answer = await company.signedIn();
    expect(await inTurn(answer, ['463838', '768147', '768147', '992184'])).toBe(
      'wrongAnswer ok codeUsed wrongAnswer',
    );
    rig.clock.now += 30_000;
    expect(await inTurn(answer, ['050219'])).toBe('ok');

    const codes = { tokenId: company.tokenId, code: '992184', nextCode: '371974' };
    expect((await company.call(tokens.resync, codes)).drift).toBe(7 * 30);
    await expectRefusal(company.call(tokens.resync, codes), 'codeUsed');
    expect(await inTurn(answer, ['666849'])).toBe('ok');
    expect((await company.log({ event: 'tokenResynced', outcome: 'success' }))[0].detail).toEqual({
      serial: 'H-0042',
      drift: 210,
    });
  });

  test("a YubiKey's OTP must be its own, and later than the last", async () => {
    const company = await withToken(yubiKey);
    await company.activate(touch(3, 0));
    const stranger = touch(9, 0, { ...yubiKey, secret: 'ab'.repeat(16) });
    const answers = [touch(3, 0), touch(3, 2), touch(3, 1), touch(2, 9), touch(4, 0), stranger];
    expect(await inTurn(await company.signedIn(), answers)).toBe(
      'codeUsed ok codeUsed codeUsed ok wrongAnswer',
    );
    expect(
      (await company.call(tokens.yubiKey, { publicId: touch(5, 0) })).token.holder.userName,
    ).toBe('zokafor');
    const codes = { tokenId: company.tokenId, code: touch(6, 0), nextCode: touch(6, 1) };
    await expectRefusal(company.call(tokens.resync, codes), 'tokenNeedsNoResync');
  });

  test.for([
    ['hotp', fob, (count) => hotp(count)],
    ['totp', { ...fob, type: 'totp' }, (count) => totp(rig.clock.now, count)],
    ['yubico', yubiKey, (count) => touch(1, count)],
  ])('a %s code works once when 20 requests race', async ([, details, codeAt]) => {
    const company = await withToken(details);
    await company.activate(codeAt(0));
    const answer = await company.signedIn();
    const results = await outcomes(Array.from({ length: 20 }, () => answer(codeAt(1))));
    expect(results).toEqual([...Array(19).fill('codeUsed'), 'ok']);
  });

  test('two tokens with one secret do not make a code work twice', async () => {
    const company = await withToken();
    await company.call(tokens.add, { ...fob, serial: 'Twin' });
    await company.activate(hotp(0));
    await company.activate(hotp(0), { serial: 'twin' });
    expect(await inTurn(await company.signedIn(), [hotp(1), hotp(1)])).toBe('ok codeUsed');
  });
});

describe('the desk', () => {
  test('activation needs the caller check and a live code, and is logged with the make', async () => {
    const company = await withToken();
    await expectRefusal(
      company.activate(hotp(0), { verification: undefined }),
      'verificationNeeded',
    );
    await expectRefusal(company.activate(hotp(0), { serial: 'H-0043' }), 'tokenNotFound');
    await expectRefusal(company.activate(hotp(300)), 'tokenCodeWrong');
    expect([await company.isEnrolled(), (await company.stock())[0].state]).toEqual([
      false,
      'available',
    ]);

    expect(await company.activate(hotp(300), { nextCode: hotp(301) })).toMatchObject({
      state: 'assigned',
      isActive: true,
    });
    expect(await company.isEnrolled()).toBe(true);
    expect((await company.log({ event: 'factorSet' }))[0]).toMatchObject({
      subjectId: company.person.uniqueUserId,
      detail: { factor: 'hardwareToken', serial: 'H-0042', make: 'Example H6', ticket: 'INC-1042' },
    });
  });

  test('a token is not given twice, to someone inactive or higher, or past the limit', async () => {
    const company = await withToken();
    const other = await company.addPerson();
    const helpDesk = await company.as(roleIds.helpDesk);
    const forOwner = {
      uniqueUserId: company.ownerId,
      serial: fob.serial,
      code: hotp(0),
      verification,
    };
    await expectRefusal(helpDesk(tokens.activate, forOwner), 'accountAboveYours');
    const { tokenId } = await company.call(tokens.activate, forOwner);
    for (const operation of [tokens.takeBack, tokens.reportLost])
      await expectRefusal(helpDesk(operation, { tokenId, verification }), 'accountAboveYours');
    await expectRefusal(company.call(tokens.activate, forOwner), 'tokenAlreadyTheirs');
    expect((await failure(company.activate(hotp(1)))).message).toContain('assigned to Grace Okoro');
    await company.deactivate(other);
    await expectRefusal(
      company.activate(hotp(1), { uniqueUserId: other.uniqueUserId }),
      'userInactive',
    );

    for (const serial of '123456') await company.call(tokens.add, { ...fob, serial });
    const activateOne = (serial) => company.activate(hotp(0), { serial });
    expect(await inTurn(activateOne, '123456')).toBe('ok ok ok ok ok tokenLimit');
  });

  test('a lost token stops at once, ends sessions, and cannot be assigned until it is found', async () => {
    const company = await withToken();
    const { tokenId, call } = company;
    await company.activate(hotp(0));
    const answer = await company.signedIn();
    await expectRefusal(call(tokens.reportLost, { tokenId }), 'verificationNeeded');
    expect(await call(tokens.reportLost, { tokenId, verification })).toMatchObject({
      state: 'lost',
      holder: { userName: 'zokafor' },
    });
    expect((await company.log()).map(({ event }) => event)).toEqual(
      expect.arrayContaining(['tokenLost', 'factorRemoved']),
    );
    await expectRefusal(answer(hotp(1)), 'unauthorized');
    await expectRefusal((await company.signedIn())(hotp(1)), 'factorNotEnrolled');
    await expectRefusal(company.activate(hotp(1)), 'tokenReportedLost');

    await call(tokens.reportFound, { tokenId });
    expect(await call(tokens.counts)).toEqual({ available: 1, assigned: 0, lost: 0 });
    await company.activate(hotp(1));
  });

  test('taking back, offboarding and deleting never revive an old code', async () => {
    const company = await withToken();
    const { tokenId, call } = company;
    await expectRefusal(call(tokens.takeBack, { tokenId }), 'tokenNotAssigned');
    await company.activate(hotp(0));
    await expectRefusal(call(tokens.delete, { tokenIds: [tokenId] }), 'tokenAssigned');
    await call(tokens.takeBack, { tokenId, verification });
    expect(await company.isEnrolled()).toBe(false);

    await call(tokens.delete, { tokenIds: [tokenId] });
    expect(await company.stock()).toEqual([]);
    await call(tokens.add, fob);
    await expectRefusal(company.activate(hotp(0)), 'codeUsed');
    await company.activate(hotp(1));
    await call(users.offboard, selected(company.person));
    expect(await company.stock()).toMatchObject([{ state: 'available', holder: null }]);
  });

  test("the stock is searched and exported with no secret, and is one company's own", async () => {
    const [company, other] = [await withToken(), await withToken(yubiKey)];
    await expectRefusal(company.call(tokens.add, { ...fob, serial: 'h-0042' }), 'serialTaken');
    expect(
      (await failure(company.call(tokens.add, { ...fob, secret: 'xyz' }))).fields,
    ).toHaveProperty('secret');
    await company.call(tokens.add, { ...fob, serial: 'A-7', model: 'Slim' });
    await company.activate(hotp(0));

    const serials = async (filter) => (await company.stock(filter)).map(({ serial }) => serial);
    expect(await serials()).toEqual(['A-7', 'H-0042']);
    for (const filter of [
      { search: 'zoe' },
      { search: 'h-004' },
      { state: 'assigned' },
      { page: 2, pageSize: 1 },
    ])
      expect(await serials(filter)).toEqual(['H-0042']);
    expect([await serials({ search: 'slim' }), await serials({ search: '%' })]).toEqual([
      ['A-7'],
      [],
    ]);

    const exported = String(
      await exportFile(company.call, tokens.list, 'csv', { state: 'assigned' }),
    );
    expect(exported).toContain('H-0042,hotp,6,,,Example,H6,assigned,yes,Zoë Okafor,zokafor');
    const stored = await rig.runtime
      .read(company.caller)
      .db.selectFrom('hardwareTokens')
      .selectAll()
      .execute();
    expect(JSON.stringify([exported, stored, await company.log()])).not.toContain(rfcKey);
    await expectRefusal(other.activate(hotp(1), { serial: 'A-7' }), 'tokenNotFound');
  });
});

describe('import', () => {
  async function importFile({ call }, content, options) {
    const bytes = Buffer.from(content);
    const part = { fileName: 'seeds.csv', size: bytes.length, content: bytes.toString('base64') };
    const { fileId } = await call(tokens.upload, part);
    return {
      fileId,
      ...(await finished(call, await call(tokens.startImport, { fileId, ...options }))),
    };
  }

  test('a preview changes nothing, and a second import overwrites nothing', async () => {
    const company = await withToken(yubiKey);
    const file = caseFile('tokens-oath.csv');
    expect((await importFile(company, file, { dryRun: true })).report.counts.created).toBe(1);
    expect(await company.stock()).toHaveLength(1);

    const { fileId } = await importFile(company, file);
    await expectRefusal(company.call(tokens.startImport, { fileId }), 'fileNotFound');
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
    expect((await company.call(tokens.list)).total).toBe(0);
    await importFile(company, file, { password: 'correct horse' });
    const { uniqueUserId } = await company.addPerson();
    await company.call(tokens.activate, { uniqueUserId, serial: '00770001', code: hotp(7, 8) });
    const log = await company.log({ event: 'tokenImportEnded' });
    expect(log.map(({ reason }) => reason)).toEqual([null, 'tokenPasswordWrong']);
    expect(JSON.stringify(await company.log())).not.toContain('horse');
  });

  test('a token that a file names someone for is set aside, and works only after a live code', async () => {
    const company = await withToken({ ...fob, serial: 'Spare' });
    const row = (upn, serial) => `${upn},${serial},GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ,30`;
    const file = [
      'upn,serial number,secret key,time interval',
      row('Zoe@harbour.example', 1),
      row('kim', 2),
      row('owner', 3),
    ].join('\n');
    const asManager = { call: await company.as(roleIds.userManager) };
    expect((await importFile(asManager, file)).report.examples.map(({ note }) => note)).toEqual(
      [/Set aside for Zoë/, /Nobody has/, /cannot assign/].map((note) =>
        expect.stringMatching(note),
      ),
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
    const exported = String(await exportFile(company.call, tokens.list, 'csv'));
    expect(new Set(exported.trim().split('\n')).size).toBe(1101);
  });
});
