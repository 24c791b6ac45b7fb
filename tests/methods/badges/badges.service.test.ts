import { describe, expect, test } from 'vitest';
import { badgeFromBits, badgeFromHex, badgeFromWritten, badges } from '#contract/methods/badges';
import { roleIds } from '#contract/people/roles';
import { companies } from '#contract/platform/companies';
import { expectRefusal, failure, minute, outcomes, useService } from '#tests/rigs/service.ts';

const rig = useService();
const [uid, spare] = ['1EA68671', '5C3E91D7'];

async function withHolder() {
  const company = await rig.newCompany();
  const zoe = await company.addPerson({ userName: 'zokafor', uid });
  const mei = await company.addPerson({ userName: 'mchen', firstName: 'Mei', lastName: 'Chen' });
  const holderOf = async (hex) => (await company.lookUp(hex)).user?.userName ?? null;
  const statuses = async ({ uniqueUserId }) =>
    (await company.call(badges.list, { uniqueUserId })).rows
      .map(({ number, status }) => `${number} ${status}`)
      .sort();
  return { company, zoe, mei, holderOf, statuses };
}

const inAnHour = () => ({ expiresAt: new Date(rig.clock.now + 60 * minute).toISOString() });

describe('enrolling', () => {
  test('twelve requests race for one badge, and one wins', async () => {
    const company = await rig.newCompany();
    const people = await Promise.all(Array.from({ length: 12 }, () => company.addPerson()));
    expect(await outcomes(people.map((person) => company.enrol(person, uid)))).toEqual([
      ...Array(11).fill('badgeAssigned'),
      'ok',
    ]);
    const [won, ...others] = (await company.log({ outcome: 'success' })).filter(
      ({ event }) => event === 'badgeEnrolled',
    );
    expect([won.subjectId, others]).toEqual([(await company.lookUp(uid)).user.uniqueUserId, []]);
  });

  test('one person gets one badge, even in a race, until the company allows more', async () => {
    const { company, zoe, mei, holderOf } = await withHolder();
    expect(
      await outcomes(['0A000001', '0B000002', '0C000003'].map((hex) => company.enrol(mei, hex))),
    ).toEqual(['badgeLimit', 'badgeLimit', 'ok']);
    await company.call(companies.saveSettings, { allowMultipleAccessBadges: true });
    await company.enrol(zoe, spare);
    expect([await holderOf(uid), await holderOf(spare)]).toEqual(['zokafor', 'zokafor']);
  });

  test("someone's own badge, a random UID and an inactive person are each refused by name", async () => {
    const { company, zoe, mei } = await withHolder();
    await expectRefusal(company.enrol(zoe, uid), 'badgeAlreadyTheirs');
    await expectRefusal(company.enrol(mei, '08C4A719'), 'badgeRandom');
    expect((await company.enrol(mei, '08C4A719223344')).status).toBe('active');
    await company.deactivate(mei);
    await expectRefusal(company.enrol(mei, spare), 'userInactive');
  });

  test.for([
    { identifier: '' },
    { identifier: 'not base64!' },
    { identifier: 'AAAAAA==' },
    { identifier: 'AQ==' },
    { identifier: btoa('x'.repeat(33)) },
    { identifier: 'HqaGcQ==', bitCount: 26 },
    { identifier: '!', bitCount: 26 },
  ])('%j is not a badge id', async (id) => {
    await expectRefusal((await rig.newCompany()).call(badges.lookUp, id), 'invalidInput');
  });

  test('ids stay exact: leading zeros, seven bytes, and the count of bits', async () => {
    const { company, mei, holderOf } = await withHolder();
    await company.enrol(mei, '04FFFFFFFFFFFF');
    await company.addPerson({ userName: 'zeros', uid: '1BEC07EC' });
    expect(
      await Promise.all(
        ['04FFFFFFFFFFFF', '04FFFFFFFFFFFE', '1BEC07EC', '001BEC07EC'].map(holderOf),
      ),
    ).toEqual(['mchen', null, 'zeros', null]);

    const wiegand = badgeFromBits('10111011000000110010000110');
    const enrolled = await company.call(badges.enrol, {
      ...wiegand,
      uniqueUserId: (await company.addPerson()).uniqueUserId,
      sourceType: 'Reader',
    });
    expect(enrolled).toMatchObject({ number: '118,1603', bitCount: 26 });
    expect((await company.call(badges.lookUp, { identifier: wiegand.identifier })).user).toBeNull();
  });
});

describe('look-alike forms', () => {
  test.for([
    ['reversed', '1EA68671', badgeFromHex('7186A61E')],
    ['cut to four bytes', '1F00644BB6', badgeFromWritten('0006572982', 'decimal')],
    ['whole, where a cut one is enrolled', '00644BB6', badgeFromHex('1F00644BB6')],
    ['as facility and card', '1F00644BB6', badgeFromWritten('100,19382', 'facilityCard')],
    ['cut at the cascade marker', '04A1B2C3D4E580', badgeFromHex('8804A1B2')],
    ['hex digits taken for decimal', '12345678', badgeFromWritten('12345678', 'decimal')],
  ])(
    'an id that is %s warns of the holder, and does not identify them',
    async ([, enrolled, id]) => {
      const company = await rig.newCompany();
      await company.addPerson({ userName: 'zokafor', uid: enrolled });
      expect(await company.call(badges.lookUp, id)).toMatchObject({
        user: null,
        lookAlikes: [{ holder: { userName: 'zokafor' } }],
      });
    },
  );

  test('enrolling one repeats the warning, and unrelated or removed badges raise none', async () => {
    const { company, zoe, mei } = await withHolder();
    expect((await company.lookUp('2FA68671')).lookAlikes).toEqual([]);
    expect((await company.enrol(mei, '7186A61E')).lookAlikes).toHaveLength(1);
    await company.call(badges.remove, { badgeIds: [zoe.badge.badgeId] });
    expect(
      (await company.lookUp('00A68671')).lookAlikes.map(({ holder }) => holder.userName),
    ).toEqual(['mchen']);
  });
});

describe('a typed badge', () => {
  test.for([
    ['the same number', spare, false],
    ['a chip whose number is not the printed one', '04A1B2C3D4E580', true],
  ])('stays unconfirmed until a tap of %s binds it', async ([, chip, isNamed]) => {
    const { company, mei, statuses } = await withHolder();
    const typed = await company.enrol(mei, spare, {
      sourceType: 'Manual',
      printedNumber: '1547604439',
    });
    expect(typed.status).toBe('unconfirmed');
    const confirmed = await company.enrol(mei, chip, {
      replaces: isNamed ? typed.badgeId : undefined,
    });
    expect(confirmed).toMatchObject({ badgeId: typed.badgeId, printedNumber: '1547604439' });
    expect([await statuses(mei), (await company.log())[0].event]).toEqual([
      [`${chip} active`],
      'badgeConfirmed',
    ]);
  });

  test("survives a confirming tap that turns out to be someone else's", async () => {
    const { company, mei, statuses } = await withHolder();
    const { badgeId } = await company.enrol(mei, spare, { sourceType: 'Manual' });
    await expectRefusal(company.enrol(mei, uid, { replaces: badgeId }), 'badgeAssigned');
    expect(await statuses(mei)).toEqual([`${spare} unconfirmed`]);
  });
});

describe('transfer', () => {
  test('the refusal names the holder, and a transfer is logged for both people', async () => {
    const { company, zoe, mei, holderOf, statuses } = await withHolder();
    const { message, details } = await failure(company.enrol(mei, uid));
    expect(message).toBe('This badge belongs to Zoë Okafor.');
    await company.enrol(mei, uid, { transferFrom: details.badgeId });
    expect([await holderOf(uid), await statuses(zoe)]).toEqual(['mchen', []]);
    expect((await company.log()).slice(0, 2)).toMatchObject([
      {
        event: 'badgeTransferred',
        subjectId: mei.uniqueUserId,
        detail: { from: 'Zoë Okafor (zokafor)', badge: '…8671' },
      },
      {
        event: 'badgeTransferred',
        subjectId: zoe.uniqueUserId,
        detail: { to: 'Mei Chen (mchen)' },
      },
    ]);
  });

  test('an agreement does not carry over to a later holder, and a refused one takes nothing', async () => {
    const { company, zoe, mei, holderOf } = await withHolder();
    const transferFrom = zoe.badge.badgeId;
    await expectRefusal(
      company.enrol(await company.addPerson({ uid: spare }), uid, { transferFrom }),
      'badgeLimit',
    );
    expect(await holderOf(uid)).toBe('zokafor');
    await company.enrol(mei, uid, { transferFrom });
    await expectRefusal(
      company.enrol(await company.addPerson(), uid, { transferFrom }),
      'badgeAssigned',
    );
  });
});

describe('ending a badge', () => {
  test("a replacement takes the old one's place, and only the person's own can be replaced", async () => {
    const { company, zoe, mei, holderOf } = await withHolder();
    const replaces = zoe.badge.badgeId;
    await expectRefusal(company.enrol(mei, spare, { replaces }), 'badgeNotFound');
    await company.enrol(zoe, spare, { replaces });
    expect([await holderOf(uid), await holderOf(spare)]).toEqual([null, 'zokafor']);
    await expectRefusal(company.enrol(zoe, '0A0B0C0D', { replaces }), 'badgeEnded');
  });

  test('a lost one finds nobody, is recognised, makes room, and is issued again only on purpose', async () => {
    const { company, zoe, mei, holderOf } = await withHolder();
    const { badgeId } = await company.call(badges.reportLost, { badgeId: zoe.badge.badgeId });
    expect(await company.lookUp(uid)).toMatchObject({
      user: null,
      match: { badge: { status: 'lost' }, holder: { userName: 'zokafor' } },
    });
    await company.enrol(zoe, spare);
    await expectRefusal(company.enrol(mei, uid), 'badgeReportedLost');
    expect((await company.log())[0].detail).toMatchObject({ name: 'Zoë Okafor', badge: '…8671' });
    await company.enrol(mei, uid, { transferFrom: badgeId });
    expect((await company.log())[0].detail.wasLost).toBe(true);
    expect(await holderOf(uid)).toBe('mchen');
  });

  test('removing several is all or nothing, and frees them', async () => {
    const { company, zoe, mei, holderOf } = await withHolder();
    await expectRefusal(
      company.call(badges.remove, { badgeIds: [zoe.badge.badgeId, crypto.randomUUID()] }),
      'badgeNotFound',
    );
    expect(await holderOf(uid)).toBe('zokafor');
    await company.call(badges.remove, { badgeIds: [zoe.badge.badgeId] });
    expect((await company.enrol(mei, uid)).status).toBe('active');
  });
});

describe('a loan', () => {
  test("pauses the person's own badge, ends by itself, and is then free for the next person", async () => {
    const { company, zoe, mei, holderOf, statuses } = await withHolder();
    await company.enrol(zoe, spare, inAnHour());
    expect([await holderOf(uid), await holderOf(spare)]).toEqual([null, 'zokafor']);
    await expectRefusal(company.enrol(zoe, '0A0B0C0D', inAnHour()), 'loanLimit');

    rig.clock.now += 60 * minute;
    expect([await statuses(zoe), await holderOf(spare)]).toEqual([
      [`${uid} active`, `${spare} expired`],
      null,
    ]);
    await company.enrol(mei, spare, inAnHour());
    expect((await company.log())[1]).toMatchObject({
      event: 'badgeRemoved',
      subjectId: zoe.uniqueUserId,
      detail: { loanEnded: true },
    });
    expect(await holderOf(spare)).toBe('mchen');
  });

  test('pauses nothing where several badges are allowed', async () => {
    const { company, zoe, holderOf } = await withHolder();
    await company.call(companies.saveSettings, { allowMultipleAccessBadges: true });
    await company.enrol(zoe, spare, inAnHour());
    expect(await holderOf(uid)).toBe('zokafor');
  });

  test.for([-1, 31 * 24 * 60])('cannot end %i minutes from now', async (minutes) => {
    const { company, mei } = await withHolder();
    const { fields } = await failure(
      company.enrol(mei, spare, {
        expiresAt: new Date(rig.clock.now + minutes * minute).toISOString(),
      }),
    );
    expect(fields).toEqual({ expiresAt: 'Choose a time in the next 30 days.' });
  });
});

describe('access', () => {
  test('a role that cannot enrol badges sees too little of one to copy it', async () => {
    const { company, zoe } = await withHolder();
    const { rows } = await (
      await company.as(roleIds.readOnly)
    )(badges.list, { uniqueUserId: zoe.uniqueUserId });
    expect([rows[0].number, rows[0].identifier]).toEqual(['…8671', undefined]);
  });

  test("the help desk cannot give an owner a badge, or end or take an owner's", async () => {
    const { company, mei } = await withHolder();
    const helpDesk = await company.as(roleIds.helpDesk);
    const { badgeId, identifier } = await company.enrol({ uniqueUserId: company.ownerId }, spare);
    const attempts = [
      helpDesk(badges.enrol, {
        uniqueUserId: company.ownerId,
        identifier: 'CgsMDQ==',
        sourceType: 'Reader',
        replaces: badgeId,
      }),
      helpDesk(badges.enrol, {
        uniqueUserId: mei.uniqueUserId,
        identifier,
        sourceType: 'Reader',
        transferFrom: badgeId,
      }),
      helpDesk(badges.reportLost, { badgeId }),
      helpDesk(badges.remove, { badgeIds: [badgeId] }),
    ];
    expect(await outcomes(attempts)).toEqual(Array(4).fill('accountAboveYours'));
    expect(await company.log({ outcome: 'failure' })).toHaveLength(4);
  });

  test('another company sees nothing of a badge, and may enrol the same one', async () => {
    const [{ zoe, holderOf }, other] = [await withHolder(), await rig.newCompany()];
    const { badgeId, uniqueUserId } = zoe.badge;
    for (const hex of [uid, '7186A61E'])
      expect(await other.lookUp(hex)).toEqual({ user: null, match: null, lookAlikes: [] });
    await expectRefusal(other.call(badges.list, { uniqueUserId }), 'userNotFound');
    await expectRefusal(other.enrol(zoe, spare), 'userNotFound');
    await expectRefusal(other.call(badges.reportLost, { badgeId }), 'badgeNotFound');
    await expectRefusal(other.call(badges.remove, { badgeIds: [badgeId] }), 'badgeNotFound');
    await other.addPerson({ uid });
    expect(await holderOf(uid)).toBe('zokafor');
  });
});
