import { describe, expect, test } from 'vitest';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { exportFile } from '#tests/rigs/files.ts';
import {
  expectRefusal,
  failure,
  outcomes,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { hotp, rfcKey, totp, touch, yubiKey } from './devices.ts';
import { fob, inTurn, withToken } from './rig.ts';

const rig = useService();

describe('codes', () => {
  test('an HOTP token at counter 500 takes that code once, no earlier one, and few later', async () => {
    const company = await withToken(rig, { ...fob, counter: 500 });
    await expectRefusal(company.activate('743764'), 'codeUsed');
    await company.activate('225 706');
    const answer = await company.signedIn();
    expect(await inTurn(answer, ['225706', '743764', hotp(512), hotp(511), hotp(505)])).toBe(
      'codeUsed codeUsed wrongAnswer ok codeUsed',
    );
    const { tokenId } = company;
    await expectRefusal(
      company.call(hardwareTokens.resync, { tokenId, code: hotp(900), nextCode: hotp(902) }),
      'tokenCodesWrong',
    );
    await company.call(hardwareTokens.resync, { tokenId, code: hotp(900), nextCode: hotp(901) });
    expect(await inTurn(answer, [hotp(901), hotp(902)])).toBe('codeUsed ok');
  });

  test('a TOTP token takes a live code once, and one that runs ahead after a resync', async () => {
    rig.clock.now = 1_800_000_000_000 - 3_600_000;
    const company = await withToken(rig, { ...fob, type: 'totp' });
    await company.activate(totp(rig.clock.now));
    rig.clock.now = 1_800_000_000_000;
    const answer = await company.signedIn();
    expect(await inTurn(answer, ['463838', '768147', '768147', '992184'])).toBe(
      'wrongAnswer ok codeUsed wrongAnswer',
    );
    rig.clock.now += 30_000;
    expect(await inTurn(answer, ['050219'])).toBe('ok');

    const codes = { tokenId: company.tokenId, code: '992184', nextCode: '371974' };
    expect((await company.call(hardwareTokens.resync, codes)).drift).toBe(7 * 30);
    await expectRefusal(company.call(hardwareTokens.resync, codes), 'codeUsed');
    expect(await inTurn(answer, ['666849'])).toBe('ok');
    expect((await company.log({ event: 'tokenResynced', outcome: 'success' }))[0].detail).toEqual({
      serial: 'H-0042',
      drift: 210,
    });
  });

  test("a YubiKey's OTP must be its own, and later than the last", async () => {
    const company = await withToken(rig, yubiKey);
    await company.activate(touch(3, 0));
    const stranger = touch(9, 0, { ...yubiKey, secret: 'ab'.repeat(16) });
    const answers = [touch(3, 0), touch(3, 2), touch(3, 1), touch(2, 9), touch(4, 0), stranger];
    expect(await inTurn(await company.signedIn(), answers)).toBe(
      'codeUsed ok codeUsed codeUsed ok wrongAnswer',
    );
    expect(
      (await company.call(hardwareTokens.yubiKey, { publicId: touch(5, 0) })).token.holder.userName,
    ).toBe('zokafor');
    const codes = { tokenId: company.tokenId, code: touch(6, 0), nextCode: touch(6, 1) };
    await expectRefusal(company.call(hardwareTokens.resync, codes), 'tokenNeedsNoResync');
  });

  test.for([
    ['hotp', fob, (count) => hotp(count)],
    ['totp', { ...fob, type: 'totp' }, (count) => totp(rig.clock.now, count)],
    ['yubico', yubiKey, (count) => touch(1, count)],
  ])('a %s code works once when 20 requests race', async ([, details, codeAt]) => {
    const company = await withToken(rig, details);
    await company.activate(codeAt(0));
    const answer = await company.signedIn();
    const results = await outcomes(Array.from({ length: 20 }, () => answer(codeAt(1))));
    expect(results).toEqual([...Array(19).fill('codeUsed'), 'ok']);
  });

  test('two tokens with one secret do not make a code work twice', async () => {
    const company = await withToken(rig);
    await company.call(hardwareTokens.add, { ...fob, serial: 'Twin' });
    await company.activate(hotp(0));
    await company.activate(hotp(0), { serial: 'twin' });
    expect(await inTurn(await company.signedIn(), [hotp(1), hotp(1)])).toBe('ok codeUsed');
  });
});

describe('the desk', () => {
  test('activation needs the caller check and a live code, and is logged with the make', async () => {
    const company = await withToken(rig);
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
    const company = await withToken(rig);
    const other = await company.addPerson();
    const helpDesk = await company.as(roleIds.helpDesk);
    const forOwner = {
      uniqueUserId: company.ownerId,
      serial: fob.serial,
      code: hotp(0),
      verification,
    };
    await expectRefusal(helpDesk(hardwareTokens.activate, forOwner), 'accountAboveYours');
    const { tokenId } = await company.call(hardwareTokens.activate, forOwner);
    for (const operation of [hardwareTokens.takeBack, hardwareTokens.reportLost])
      await expectRefusal(helpDesk(operation, { tokenId, verification }), 'accountAboveYours');
    await expectRefusal(company.call(hardwareTokens.activate, forOwner), 'tokenAlreadyTheirs');
    expect((await failure(company.activate(hotp(1)))).message).toContain('assigned to Grace Okoro');
    await company.deactivate(other);
    await expectRefusal(
      company.activate(hotp(1), { uniqueUserId: other.uniqueUserId }),
      'userInactive',
    );

    for (const serial of '123456') await company.call(hardwareTokens.add, { ...fob, serial });
    const activateOne = (serial) => company.activate(hotp(0), { serial });
    expect(await inTurn(activateOne, '123456')).toBe('ok ok ok ok ok tokenLimit');
  });

  test('a lost token stops at once, ends sessions, and cannot be assigned until it is found', async () => {
    const company = await withToken(rig);
    const { tokenId, call } = company;
    await company.activate(hotp(0));
    const answer = await company.signedIn();
    await expectRefusal(call(hardwareTokens.reportLost, { tokenId }), 'verificationNeeded');
    expect(await call(hardwareTokens.reportLost, { tokenId, verification })).toMatchObject({
      state: 'lost',
      holder: { userName: 'zokafor' },
    });
    expect((await company.log()).map(({ event }) => event)).toEqual(
      expect.arrayContaining(['tokenLost', 'factorRemoved']),
    );
    await expectRefusal(answer(hotp(1)), 'unauthorized');
    await expectRefusal((await company.signedIn())(hotp(1)), 'factorNotEnrolled');
    await expectRefusal(company.activate(hotp(1)), 'tokenReportedLost');

    await call(hardwareTokens.reportFound, { tokenId });
    expect(await call(hardwareTokens.counts)).toMatchObject({ available: 1, assigned: 0, lost: 0 });
    await company.activate(hotp(1));
  });

  test('taking back, offboarding and deleting never revive an old code', async () => {
    const company = await withToken(rig);
    const { tokenId, call } = company;
    await expectRefusal(call(hardwareTokens.takeBack, { tokenId }), 'tokenNotAssigned');
    await company.activate(hotp(0));
    await expectRefusal(call(hardwareTokens.delete, { tokenIds: [tokenId] }), 'tokenAssigned');
    await call(hardwareTokens.takeBack, { tokenId, verification });
    expect(await company.isEnrolled()).toBe(false);

    await call(hardwareTokens.delete, { tokenIds: [tokenId] });
    expect(await company.stock()).toEqual([]);
    await call(hardwareTokens.add, fob);
    await expectRefusal(company.activate(hotp(0)), 'codeUsed');
    await company.activate(hotp(1));
    await call(users.offboard, selected(company.person));
    expect(await company.stock()).toMatchObject([{ state: 'available', holder: null }]);
  });

  test("the stock is searched and exported with no secret, and is one company's own", async () => {
    const [company, other] = [await withToken(rig), await withToken(rig, yubiKey)];
    await expectRefusal(
      company.call(hardwareTokens.add, { ...fob, serial: 'h-0042' }),
      'serialTaken',
    );
    expect(
      (await failure(company.call(hardwareTokens.add, { ...fob, secret: 'xyz' }))).fields,
    ).toHaveProperty('secret');
    await company.call(hardwareTokens.add, { ...fob, serial: 'A-7', model: 'Slim' });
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
      await exportFile(company.call, hardwareTokens.list, 'csv', { state: 'assigned' }),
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
