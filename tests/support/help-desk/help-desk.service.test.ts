import { describe, expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { phones } from '#contract/methods/phones';
import { recovery } from '#contract/methods/recovery';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  day,
  expectRefusal,
  outcomes,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';

const rig = useService();
const uid = '1EA68671';
const chosen = 'Quiet-Ward-77';

async function atTheDesk(nurseFields = { secrets: { password, pin }, uid }) {
  const company = await rig.newCompany();
  await company.addPerson({ userName: 'desk', roleId: roleIds.helpDesk, secrets: { password } });
  const nurse = await company.addPerson({ userName: 'zokafor', ...nurseFields });
  const { uniqueUserId } = nurse;
  const desk = await company.session('desk');
  const diagnose = async () => {
    const { obstacles, attempts } = await desk(helpDesk.diagnose, { uniqueUserId });
    return [
      ...obstacles.map(({ obstacle, remedy }) => `${obstacle}: ${remedy}`),
      ...attempts.map(
        ({ record, times, remedy }) => `${times} ${record.reason ?? 'success'}: ${remedy}`,
      ),
    ];
  };
  const reset = async () =>
    (await desk(factors.resetPassword, { uniqueUserId, verification })).temporaryPassword;
  return { company, desk, nurse, uniqueUserId, diagnose, reset };
}

describe('the check on a caller', () => {
  const changes = [
    ['a temporary password', factors.resetPassword, {}],
    ['a new password at the desk', factors.startEnrolment, { factors: ['password'] }],
    ['removing a password', factors.remove, { factor: 'password' }],
    ['a change of phone', users.edit, { mobile: '(312) 555-0142' }],
  ];

  test.for(changes)(
    'is needed for %s, and goes in the log with its ticket',
    async ([, operation, input]) => {
      const { company, desk, uniqueUserId } = await atTheDesk();
      await expectRefusal(desk(operation, { uniqueUserId, ...input }), 'verificationNeeded');
      await expectRefusal(
        desk(operation, {
          uniqueUserId,
          ...input,
          verification: { method: 'callBack', ticket: ' ' },
        }),
        'invalidInput',
      );
      await desk(operation, { uniqueUserId, ...input, verification });
      expect((await company.log())[0]).toMatchObject({
        outcome: 'success',
        subjectId: uniqueUserId,
        detail: { verifiedBy: 'inPerson', ticket: 'INC-1042' },
      });
    },
  );

  test.for([
    ...changes.map(([name, operation, input]) => [name, operation, { ...input, verification }]),
    ['a badge', badges.enrol, { ...badgeFromHex('5C3E91D7'), sourceType: 'Reader' }],
  ])(
    'does not let the help desk do %s for an owner, and the attempt is logged',
    async ([, operation, input]) => {
      const { company, desk } = await atTheDesk();
      await expectRefusal(
        desk(operation, { uniqueUserId: company.ownerId, ...input }),
        'accountAboveYours',
      );
      expect((await company.log())[0]).toMatchObject({
        event: operation.audit,
        outcome: 'failure',
        reason: 'accountAboveYours',
        actorName: 'Zoë Okafor (desk)',
        subjectId: company.ownerId,
      });
      expect((await company.signIn('owner')).state).toBe('signedIn');
    },
  );

  test('is needed for a first secret too, once the person has any other', async () => {
    for (const [secrets, wanted] of [
      [{ password }, 'pin'],
      [{ pin }, 'password'],
    ]) {
      const { desk, uniqueUserId } = await atTheDesk({ secrets });
      expect((await desk(factors.list, { uniqueUserId })).needsVerification).toBe(true);
      await expectRefusal(
        desk(factors.startEnrolment, { uniqueUserId, factors: [wanted] }),
        'verificationNeeded',
      );
    }
  });

  test('cannot be a call back to someone who has no number', async () => {
    const { desk, uniqueUserId } = await atTheDesk();
    const calledBack = { uniqueUserId, verification: { ...verification, method: 'callBack' } };
    await expectRefusal(desk(factors.resetPassword, calledBack), 'invalidInput');
  });

  test("is not needed for a newcomer's first password, one's own phone, or the same number written anew", async () => {
    const { desk, uniqueUserId } = await atTheDesk({ mobile: '+13125550142' });
    await desk(factors.startEnrolment, { uniqueUserId, factors: ['password'] });
    await desk(users.edit, { uniqueUserId, mobile: '(312) 555-0142' });
    const own = (await desk(sessions.operator)).user.uniqueUserId;
    expect((await desk(users.edit, { uniqueUserId: own, mobile: '3125550143' })).mobile).toBe(
      '+13125550143',
    );
    await expectRefusal(
      desk(factors.resetPassword, { uniqueUserId: own, verification }),
      'ownAccount',
    );
  });
});

describe('a temporary password', () => {
  const choose = ({ flowId }, newPassword) =>
    rig.anyone(sessions.choosePassword, { flowId, newPassword });

  test('gives no token, and sets a new password once', async () => {
    const { company, reset } = await atTheDesk();
    const earlier = await company.session('zokafor');
    const temporary = await reset();
    await expectRefusal(earlier(sessions.operator), 'unauthorized');
    await expectRefusal(company.signIn('zokafor'), 'signInFailed');

    const step = await company.signIn('zokafor', temporary);
    expect(Object.keys(step)).toEqual([
      'state',
      'flowId',
      'userName',
      'policy',
      'names',
      'hasExpired',
    ]);
    await expectRefusal(choose(step, 'short'), 'invalidInput');
    expect((await choose(step, chosen)).state).toBe('signedIn');
    await expectRefusal(choose(step, `${chosen}!`), 'flowExpired');
    await expectRefusal(company.signIn('zokafor', temporary), 'signInFailed');
    expect((await company.signIn('zokafor', chosen)).state).toBe('signedIn');
    expect(JSON.stringify(await company.log())).not.toContain(temporary);
  });

  test('lasts a day, and a sign-in that it began is dropped by another reset or a deactivation', async () => {
    const { company, nurse, uniqueUserId, reset } = await atTheDesk();
    const first = await company.signIn('zokafor', await reset());
    const temporary = await reset();
    await expectRefusal(choose(first, chosen), 'flowExpired');
    const second = await company.signIn('zokafor', temporary);
    await company.deactivate(nurse);
    await expectRefusal(choose(second, chosen), 'flowExpired');

    await company.call(users.setStatus, { ...selected(nurse), status: 1 });
    rig.clock.now += day - 1;
    const late = await company.signIn('zokafor', temporary);
    rig.clock.now += 1;
    await expectRefusal(choose(late, chosen), 'temporaryExpired');
    await expectRefusal(company.signIn('zokafor', temporary), 'temporaryExpired');
    expect((await company.call(helpDesk.diagnose, { uniqueUserId })).obstacles).toEqual([
      { obstacle: 'temporaryExpired', remedy: 'resetPassword' },
    ]);
  });
});

describe("why can't I get in", () => {
  test('wrong passwords and the lock that they caused, each until it is mended', async () => {
    const { company, desk, nurse, diagnose, reset } = await atTheDesk();
    expect(await diagnose()).toEqual([]);
    for (let tries = 0; tries < 11; tries += 1)
      await company.signIn('zokafor', 'wrong').catch(() => undefined);
    expect(await diagnose()).toEqual([
      'locked: unlock',
      '1 accountLocked: unlock',
      '10 wrongAnswer: resetPassword',
    ]);
    await desk(users.setLock, { ...selected(nurse), status: 0 });
    expect(await diagnose()).toEqual(['1 accountLocked: null', '10 wrongAnswer: resetPassword']);
    await reset();
    expect(await diagnose()).toEqual(['1 accountLocked: null', '10 wrongAnswer: null']);
  });

  test('a badge with no PIN, a lost badge, and a station that is not approved', async () => {
    const { company, nurse, diagnose } = await atTheDesk({ uid });
    const [approved, pending] = [
      await company.newStation(),
      await company.newStation({ isEmbedded: false }),
    ];
    await expectRefusal(approved.tap(uid), 'factorNotEnrolled');
    await expectRefusal(pending.tap(uid), 'stationNotApproved');
    expect(await diagnose()).toEqual([
      'badgeWithoutPin: setPin',
      '1 stationNotApproved: approveStation',
      '1 factorNotEnrolled: setPin',
    ]);

    await company.call(badges.reportLost, { badgeId: nurse.badge.badgeId });
    await expectRefusal(approved.tap(uid), 'badgeSignInFailed');
    expect((await diagnose()).slice(0, 2)).toEqual([
      'noWayIn: resetPassword',
      '1 badgeNotUsable: enrolBadge',
    ]);
  });

  test('an inactive account, a deleted one, and a slip that the person mended themself', async () => {
    const { company, nurse, diagnose } = await atTheDesk();
    await expectRefusal(company.signIn('zokafor', 'wrong'), 'signInFailed');
    await company.signIn('zokafor');
    await company.deactivate(nurse);
    await expectRefusal(company.signIn('zokafor'), 'accountInactive');
    expect(await diagnose()).toEqual([
      'inactive: activate',
      '1 accountInactive: activate',
      '1 success: null',
      '1 wrongAnswer: null',
    ]);
    await company.call(users.delete, selected(nurse));
    expect((await diagnose())[0]).toBe('deleted: restore');
  });
});

test('the help desk signs someone out everywhere', async () => {
  const { company, desk, nurse } = await atTheDesk();
  const open = [await company.session('zokafor'), await company.session('zokafor')];
  await desk(sessions.endAll, selected(nurse));
  expect(await outcomes(open.map((session) => session(sessions.operator)))).toEqual([
    'unauthorized',
    'unauthorized',
  ]);
  expect((await company.log())[0]).toMatchObject({
    event: 'sessionsEnded',
    detail: { sessions: 2 },
  });
});

test('a worker who is locked by wrong tries at their own console cannot lift that, and the tries show', async () => {
  const { company, desk } = await atTheDesk();
  const { uniqueUserId } = (await desk(sessions.operator)).user;
  await outcomes(
    Array.from({ length: 10 }, () =>
      desk(sessions.confirmIdentity, { factor: 'password', answer: 'Guess' }),
    ),
  );
  await expectRefusal(
    desk(users.setLock, { uniqueUserIdList: [uniqueUserId], status: 0 }),
    'ownAccount',
  );
  expect((await company.log())[0]).toMatchObject({ event: 'accountUnlocked', outcome: 'failure' });
  expect((await company.call(helpDesk.diagnose, { uniqueUserId })).attempts[0]).toMatchObject({
    times: 10,
  });
});

test('the help desk adds end users, and no prescriber', async () => {
  const { desk } = await atTheDesk();
  await expectRefusal(
    desk(users.add, { userName: 'dr', firstName: 'Dr', roleId: roleIds.epcsPhysician }),
    'roleAboveYours',
  );
});

test('a missing second factor, a wrong code and a denial each have their remedy, until it is applied', async () => {
  const { addPerson, call, ownerId, session, signIn } = await rig.newCompany();
  const { uniqueUserId, userName } = await addPerson({ secrets: { password } });
  const remedies = async () =>
    (await call(helpDesk.diagnose, { uniqueUserId })).attempts.map(({ remedy }) => remedy);
  await demand(call, { second: ['push', 'totp'] });
  await call(companies.saveSettings, { isEnableEnrollment: false });
  await expectRefusal(signIn(userName), 'factorNotEnrolled');
  expect(await remedies()).toEqual(['enrolPhone']);

  await enrolApp(rig, await call(phones.startEnrolment, { uniqueUserId, verification }));
  const { flowId } = await signIn(userName);
  await expectRefusal(
    rig.anyone(sessions.answer, { flowId, factor: 'totp', answer: '1' }),
    'wrongAnswer',
  );
  expect(await remedies()).toEqual(['temporaryCode', null]);

  await (
    await session()
  )(recovery.issueTemporaryCode, { uniqueUserId, verification });
  await call(policies.saveRule, {
    name: 'Closed',
    position: 1,
    action: 'deny',
    exceptUserIds: [ownerId],
  });
  await expectRefusal(signIn(userName), 'policyDenied');
  expect(await remedies()).toEqual(['reviewPolicy', null, null]);
  expect((await call(helpDesk.diagnose, { uniqueUserId })).obstacles).toEqual([
    { obstacle: 'policyDenied', remedy: 'reviewPolicy', about: 'Global policy: Closed' },
  ]);
});
