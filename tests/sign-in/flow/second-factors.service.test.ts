import { describe, expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { mailedLinks } from '#contract/methods/mailed-links';
import { passkeys } from '#contract/methods/passkeys';
import { phones } from '#contract/methods/phones';
import { imports } from '#contract/people/imports';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { uploadFile } from '#tests/rigs/files.ts';
import { enrolPasskey, runCeremony } from '#tests/rigs/passkey.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import {
  expectRefusal,
  minute,
  password,
  pin,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { codeIn, useWards } from '#tests/rigs/ward.ts';
import { offered, wardIn } from './rig.ts';

const rig = useWards();
const helpDesk = { roleId: roleIds.helpDesk };

describe('with no rule', () => {
  test('whoever holds an app is asked for it, by Lanyard and by an application', async () => {
    const ward = await wardIn(rig);
    const { verify } = await addApplication(rig, ward);
    expect((await ward.begin()).state).toBe('signedIn');

    const code = await ward.giveApp();
    expect(offered(await verify(withPassword(ward.nurse, password)))).toEqual(['totp']);
    expect(offered(await ward.signIn(ward.nurse.userName))).toEqual(['totp']);
    expect((await ward.answer(await ward.begin(), 'totp', code())).state).toBe('signedIn');
  });

  test('a proven number is asked for, and a proven mail address is not', async () => {
    const ward = await wardIn(rig);
    await ward.proveEmail();
    expect((await ward.begin()).state).toBe('signedIn');
    await ward.proveMobile();
    expect(offered(await ward.begin())).toEqual(['sms', 'call']);
  });

  test('a rule that only allows still asks for it', async () => {
    const ward = await wardIn(rig);
    await ward.giveApp();
    await ward.rule({ action: 'allow' });
    expect(offered(await ward.begin())).toEqual(['totp']);
  });

  test.for([{}, helpDesk])('a badge with its PIN, or a passkey, is two for %o', async (role) => {
    const ward = await wardIn(rig, { ...role, uid: '1EA68671', secrets: { password, pin } });
    const key = await enrolPasskey(rig, await ward.nurseSession());
    expect(offered(await ward.begin())).toEqual(['passkey']);

    const station = await ward.newStation({ isEmbedded: true });
    const { flowId } = await station.tap('1EA68671');
    const byBadge = await station.call(sessions.answer, { flowId, factor: 'pin', answer: pin });
    const { companyHostName } = ward;
    const answer = await runCeremony(rig, key, (proof) =>
      rig.anyone(passkeys.beginSignIn, { ...proof, companyHostName }),
    );
    const byKey = await rig.anyone(sessions.answer, { companyHostName, factor: 'passkey', answer });
    for (const step of [byBadge, byKey])
      expect((await ward.sessionAfter(step)(sessions.operator)).user.roleId).toBe(
        ward.nurse.roleId,
      );
  });
});

test('one phone never stands for both factors', async () => {
  const ward = await wardIn(rig);
  await expectRefusal(ward.demand(['totp', 'sms'], {}, ['push']), 'invalidInput');

  const { verify, applicationId } = await addApplication(rig, ward);
  const code = await ward.giveApp();
  await enrolPage(rig, await ward.startEnrolment());
  await ward.demand(['push', 'password'], { applicationIds: [applicationId] }, ['totp']);
  const step = await verify({ userName: ward.nurse.userName, factor: 'totp', answer: code() });
  expect(offered(step)).toEqual(['password']);
});

describe('an administrator', () => {
  test('needs two everywhere but at the embedded console, and there too once they hold one', async () => {
    const ward = await wardIn(rig, helpDesk);
    const { verify } = await addApplication(rig, ward);
    expect((await ward.begin()).state).toBe('enrolmentNeeded');
    await expectRefusal(verify(withPassword(ward.nurse, password)), 'factorNotEnrolled');
    const session = await ward.nurseSession();

    await ward.giveApp();
    expect(offered(await ward.signIn(ward.nurse.userName))).toEqual(['totp']);
    expect((await session(users.list)).total).toBe(2);
  });

  test.for(['', 'pin', 'email'])('needs a real one where a workflow asks %j', async (second) => {
    const ward = await wardIn(rig, { ...helpDesk, secrets: { password, pin } });
    await ward.proveEmail();
    await ward.giveApp();
    await ward.demand(second ? [second] : []);
    expect(offered(await ward.begin())).toEqual(['totp']);
  });

  test('is not made by giving a role to a session that showed only a password', async () => {
    const ward = await wardIn(rig);
    const session = ward.sessionAfter(await ward.begin());
    await ward.call(users.giveRole, { ...selected(ward.nurse), ...helpDesk });
    await expectRefusal(session(users.list), 'unauthorized');
  });

  test('is made, or has factors set, only with a fresh factor', async () => {
    const ward = await wardIn(rig, helpDesk);
    const { uniqueUserId, nurse } = ward;
    const other = await ward.addPerson();
    const newcomer = await ward.addPerson({ ...helpDesk, email: 'new@harbour.example' });
    const [inactive, deleted] = [await ward.addPerson(helpDesk), await ward.addPerson(helpDesk)];
    await ward.deactivate(inactive);
    await ward.call(users.delete, { ...selected(deleted), isDeleteAdmin: true });
    const fields = { roleName: 'Porters', permissions: ['users.view'] };
    const { roleId } = await ward.call(roles.add, fields);
    const owner = await ward.lastingSession('owner');
    await owner(sessions.keepAlive);
    rig.clock.now += 6 * minute;

    const checked = { uniqueUserId, verification };
    const details = { uniqueUserId, userName: nurse.userName, firstName: 'Zoë' };
    const fileId = await uploadFile(owner, 'User name,First name,Role\nfiled,Ana,Help desk');
    const changes = [
      [imports.start, { fileId, mapping: ['userName', 'firstName', 'role'] }],
      [users.add, { userName: 'second', firstName: 'Ana', roleId: roleIds.owner }],
      [users.giveRole, { ...selected(other), ...helpDesk }],
      [roles.edit, { ...fields, roleId, permissions: ['users.view', 'users.edit'] }],
      [users.setStatus, { ...selected(inactive), status: 1 }],
      [users.restore, selected(deleted)],
      [mailedLinks.invite, selected(newcomer)],
      [factors.startEnrolment, { uniqueUserId: newcomer.uniqueUserId, factors: ['password'] }],
      [factors.resetPassword, checked],
      [phones.startEnrolment, checked],
      [badges.enrol, { uniqueUserId, ...badgeFromHex('1EA68671'), sourceType: 'Reader' }],
      [users.edit, { ...details, email: 'mine@harbour.example' }],
    ];
    for (const change of changes) await expectRefusal(owner(...change), 'freshFactorNeeded');
    await owner(users.add, { userName: 'porter', firstName: 'Ana' });
    await owner(factors.resetPassword, { uniqueUserId: other.uniqueUserId, verification });

    await owner(sessions.confirmIdentity, { factor: 'password', answer: password });
    for (const change of changes) await owner(...change);
  });

  test('who has only a mail address is listed as having no second factor', async () => {
    const ward = await wardIn(rig, helpDesk);
    await ward.proveEmail();
    expect((await ward.call(policies.administrators)).total).toBe(2);
  });
});

describe('mail', () => {
  async function resetByMail(ward, newPassword) {
    await rig.anyone(mailedLinks.forgot, ward.who);
    const code = codeIn(await ward.nextMail(/resetpassword/));
    await rig.anyone(mailedLinks.resetPassword, { code, newPassword });
  }

  test('is a factor where a workflow names it, but not after a reset by mail', async () => {
    const ward = await wardIn(rig);
    await ward.proveEmail();
    await ward.demand(['email']);
    expect(offered(await ward.begin())).toEqual(['email']);

    const chosen = 'Quiet-Marble-Otter-7';
    await resetByMail(ward, chosen);
    await expectRefusal(ward.begin(chosen), 'mailNotEnough');

    const code = await ward.temporaryCode();
    await ward.answer(await ward.begin(chosen), 'temporaryCode', code);
    expect(offered(await ward.begin(chosen))).toEqual(['email']);
  });

  test('does not count again after the password that it gave is changed', async () => {
    const ward = await wardIn(rig);
    await ward.proveEmail();
    const { verify, applicationId } = await addApplication(rig, ward);
    await ward.demand(['email'], { applicationIds: [applicationId] });
    const currentPassword = 'Quiet-Marble-Otter-7';
    await resetByMail(ward, currentPassword);
    const session = ward.sessionAfter(await ward.begin(currentPassword));
    await session(sessions.changePassword, { currentPassword, newPassword: password });
    await expectRefusal(verify(withPassword(ward.nurse, password)), 'mailNotEnough');
  });

  test('is never asked for as a fresh factor, so broken mail can be mended', async () => {
    const ward = await wardIn(rig, helpDesk);
    await ward.proveEmail();
    const session = await ward.nurseSession();
    expect(offered(await session(sessions.freshFactors))).toEqual(['password']);
    expect(await session(phones.startOwnEnrolment)).toHaveProperty('codeId');
  });
});

test('a lost phone takes with it every passkey that is not kept', async () => {
  const ward = await wardIn(rig);
  const { uniqueUserId } = ward;
  const session = await ward.nurseSession();
  for (let count = 0; count < 3; count += 1) await enrolPasskey(rig, session);
  const ids = async () =>
    (await ward.call(passkeys.list, { uniqueUserId })).rows.map(({ passkeyId }) => passkeyId);
  const [, kept] = await ids();

  await ward.call(phones.replaceLost, { uniqueUserId, verification, keptPasskeyIds: [kept] });
  expect(await ids()).toEqual([kept]);
  await ward.call(phones.replaceLost, { uniqueUserId, verification });
  expect(await ids()).toEqual([]);
});
