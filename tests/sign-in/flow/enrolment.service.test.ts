import { describe, expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { badgeFromHex } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { mailedLinks } from '#contract/methods/mailed-links';
import { passkeys } from '#contract/methods/passkeys';
import { phones } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { selfService } from '#contract/support/self-service';
import { addApplication } from '#tests/access/applications/rig.ts';
import { withOidc } from '#tests/access/sso/oidc-rig.ts';
import { totp } from '#tests/methods/hardware-tokens/devices.ts';
import { fob } from '#tests/methods/hardware-tokens/rig.ts';
import { importFile } from '#tests/rigs/files.ts';
import { newSecurityKey, runCeremony } from '#tests/rigs/passkey.ts';
import { appCode, registerPage } from '#tests/rigs/phone.ts';
import { expectRefusal, minute, password, selected, verification } from '#tests/rigs/service.ts';
import { codeIn, useWards } from '#tests/rigs/ward.ts';
import { offered, wardIn } from './rig.ts';

const rig = useWards({ trustedProxies: ['127.0.0.1'] });
const start = ({ flowId }, factor = 'totp', call = rig.anyone) =>
  call(phones.startSignInEnrolment, { flowId, factor });

async function enrolAppAt(ward, step) {
  const { secret } = await start(step);
  return ward.answer(step, 'totp', appCode(secret, rig.clock.now));
}

const removeApp = ({ call, uniqueUserId }) =>
  call(factors.remove, { uniqueUserId, factor: 'totp', verification });

describe('someone who lacks a demanded factor enrols', () => {
  test('an app, which counts once it has given a code, and is asked for from then on', async () => {
    const ward = await wardIn(rig);
    await ward.demand(['totp']);
    const step = await ward.begin();
    expect(step).toMatchObject({ state: 'enrolmentNeeded', factors: ['totp'], canSkip: false });
    await expectRefusal(ward.answer(step, 'totp', '123456'), 'promptExpired');
    await expectRefusal(start(step, 'push'), 'factorNotExpected');
    expect((await rig.anyone(sessions.goOn, { flowId: step.flowId })).state).toBe(
      'enrolmentNeeded',
    );

    const again = await ward.begin();
    const { secret } = await start(again);
    await expectRefusal(ward.answer(again, 'totp', '000000'), 'wrongAnswer');
    const session = ward.sessionAfter(
      await ward.answer(again, 'totp', appCode(secret, rig.clock.now)),
    );
    expect((await session(phones.mine)).rows).toMatchObject([{ kind: 'app' }]);
    expect(await ward.log({ event: 'factorSet', subjectId: ward.uniqueUserId })).toContainEqual(
      expect.objectContaining({ actorName: expect.stringContaining(ward.nurse.userName) }),
    );

    const next = await ward.begin();
    await expectRefusal(ward.answer(next, 'totp', appCode(secret, rig.clock.now)), 'codeUsed');
  });

  test('the phone page, once it has approved its first push', async () => {
    const ward = await wardIn(rig);
    await ward.demand(['visualPush']);
    const step = await ward.begin();
    const enrolment = await start(step, 'visualPush');
    const phone = await registerPage(rig, enrolment);
    await expectRefusal(ward.answer(step, 'visualPush', enrolment.codeId), 'stillWaiting');
    await phone.answer('approve');
    await expectRefusal(ward.answer(step, 'visualPush', 'a guess'), 'promptExpired');
    expect((await ward.answer(step, 'visualPush', enrolment.codeId)).state).toBe('signedIn');
  });

  test('a passkey', async () => {
    const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
    const step = await ward.begin();
    const answer = await runCeremony(rig, newSecurityKey(), (proof) =>
      rig.anyone(passkeys.beginSignIn, { ...proof, flowId: step.flowId }),
    );
    expect((await ward.answer(step, 'passkey', answer)).state).toBe('signedIn');
    expect(offered(await ward.begin())).toEqual(['passkey']);
  });

  test('the token that is assigned to them, even where people may not enrol their own', async () => {
    const ward = await wardIn(rig);
    await ward.demand(['totp', 'hardwareToken']);
    const { tokenId } = await ward.call(hardwareTokens.add, { ...fob, type: 'totp' });
    await ward.call(companies.saveSettings, { isEnableEnrollment: false });
    await expectRefusal(ward.begin(), 'factorNotEnrolled');

    // As an import that names its holder leaves it.
    await rig.runtime.installation
      .updateTable('hardwareTokens')
      .set({ state: 'assigned', userId: ward.uniqueUserId })
      .where('id', '=', tokenId)
      .execute();
    const step = await ward.begin();
    expect(step.factors).toEqual(['hardwareToken']);
    await expectRefusal(ward.answer(step, 'hardwareToken', '000000'), 'wrongAnswer');
    expect((await ward.answer(step, 'hardwareToken', totp(rig.clock.now))).state).toBe('signedIn');
    expect((await ward.call(hardwareTokens.list)).rows).toMatchObject([{ isActive: true }]);
  });

  test('after an invitation that was left half done', async () => {
    const ward = await wardIn(rig, { secrets: undefined });
    await ward.demand(['totp', 'push']);
    await ward.call(mailedLinks.invite, selected(ward.nurse));
    const code = codeIn(await ward.nextMail(/activation/));
    await rig.anyone(mailedLinks.activate, { code, newPassword: password });
    rig.clock.now += 11 * minute;
    expect((await enrolAppAt(ward, await ward.begin())).state).toBe('signedIn');
  });

  test('before they replace a temporary password', async () => {
    const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
    const { uniqueUserId } = ward;
    const reset = await ward.call(factors.resetPassword, { uniqueUserId, verification });
    const { flowId } = await enrolAppAt(ward, await ward.begin(reset.temporaryPassword));
    const done = await rig.anyone(sessions.choosePassword, { flowId, newPassword: password });
    expect((await ward.sessionAfter(done)(users.list)).total).toBe(2);
  });
});

describe('whoever has had a factor before', () => {
  test('needs a temporary code, and may then enrol or go on without', async () => {
    const ward = await wardIn(rig);
    await ward.demand(['totp']);
    await ward.giveApp();
    await removeApp(ward);
    await expectRefusal(ward.begin(), 'factorNotEnrolled');

    const vouched = async () => {
      const code = await ward.temporaryCode();
      return ward.answer(await ward.begin(), 'temporaryCode', code);
    };
    const { flowId, canSkip } = await vouched();
    expect([canSkip, (await rig.anyone(sessions.goOn, { flowId })).state]).toEqual([
      true,
      'signedIn',
    ]);
    expect((await enrolAppAt(ward, await vouched())).state).toBe('signedIn');
    expect((await vouched()).state).toBe('signedIn');
  });

  test('can enrol for an hour after a temporary code, so that a reload costs no other', async () => {
    const ward = await wardIn(rig);
    await ward.demand(['totp']);
    await ward.giveApp();
    await removeApp(ward);
    const code = await ward.temporaryCode();
    await ward.answer(await ward.begin(), 'temporaryCode', code);
    expect((await ward.begin()).state).toBe('enrolmentNeeded');
    rig.clock.now += 61 * minute;
    await expectRefusal(ward.begin(), 'factorNotEnrolled');
  });

  test.for([
    [
      'is lost',
      (ward) => ward.call(phones.replaceLost, { uniqueUserId: ward.uniqueUserId, verification }),
    ],
    [
      'gets a new number from a file',
      (ward) => importFile(ward.call, `User name,Mobile\n${ward.nurse.userName},3125550199`),
    ],
  ])('is still asked for one, with no rule, when their phone %s', async ([, change]) => {
    const ward = await wardIn(rig);
    await ward.proveMobile();
    await change(ward);
    await expectRefusal(ward.begin(), 'factorNotEnrolled');
    const { obstacles } = await ward.call(helpDesk.diagnose, { uniqueUserId: ward.uniqueUserId });
    expect(obstacles).toEqual([{ obstacle: 'secondFactorMissing', remedy: 'temporaryCode' }]);

    // Once they have had another, giving that up is a choice.
    await ward.giveApp();
    await removeApp(ward);
    expect((await ward.begin()).state).toBe('signedIn');
  });

  test('cannot add another kind with their password alone', async () => {
    const ward = await wardIn(rig);
    await ward.giveApp();
    await ward.demand(['passkey']);
    await expectRefusal(ward.begin(), 'factorNotEnrolled');
  });

  test('cannot go round that through their own pages', async () => {
    const ward = await wardIn(rig);
    const { applicationId } = await addApplication(rig, ward);
    await ward.demand(['totp'], { applicationIds: [applicationId] });
    await ward.giveApp();
    await removeApp(ward);
    const session = ward.sessionAfter(await ward.begin());
    await expectRefusal(session(phones.startOwnEnrolment), 'enrolmentNeedsCode');
    await expectRefusal(
      session(passkeys.beginEnrolment, { codeChallenge: 'a'.repeat(43) }),
      'enrolmentNeedsCode',
    );
    await expectRefusal(
      session(selfService.enrolBadge, badgeFromHex('1EA68671')),
      'enrolmentNeedsCode',
    );
  });
});

test('what a password alone began or proved counts no longer once they hold a factor', async () => {
  const ward = await wardIn(rig);
  const session = ward.sessionAfter(await ward.begin());
  const { codeId, appKey } = await session(phones.startOwnEnrolment);
  await ward.call(hardwareTokens.add, { ...fob, type: 'totp' });
  const assigned = { uniqueUserId: ward.uniqueUserId, serial: fob.serial, verification };
  await ward.call(hardwareTokens.activate, { ...assigned, code: totp(rig.clock.now) });

  const otp = appCode(appKey, rig.clock.now);
  await expectRefusal(rig.anyone(phones.confirmApp, { codeId, otp }), 'enrolmentExpired');

  const other = await wardIn(rig);
  const older = other.sessionAfter(await other.begin());
  await other.giveApp();
  await expectRefusal(older(phones.startOwnEnrolment), 'freshFactorNeeded');
});

test.for(['email', 'pin'])(
  'an administrator whose workflow leans on %s enrols an app in its place',
  async (weak) => {
    const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
    await ward.demand([weak, 'hardwareToken']);
    expect((await enrolAppAt(ward, await ward.begin())).state).toBe('signedIn');
  },
);

test('of two sign-ins that both may enrol, only the first does', async () => {
  const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
  const [own, thiefs] = [await ward.begin(), await ward.begin()];
  const answer = await runCeremony(rig, newSecurityKey(), (proof) =>
    rig.anyone(passkeys.beginSignIn, { ...proof, flowId: thiefs.flowId }),
  );
  await enrolAppAt(ward, own);
  await expectRefusal(ward.answer(thiefs, 'passkey', answer), 'factorNotExpected');
  await expectRefusal(start(thiefs), 'factorNotExpected');
  expect(offered(await rig.anyone(sessions.goOn, { flowId: thiefs.flowId }))).toEqual(['totp']);
});

test('a rule can limit enrolment to networks, on their own pages too', async () => {
  const ward = await wardIn(rig);
  const site = await ward.network('10.20.0.0/16');
  const { ruleId, sentence } = await ward.demand(['totp'], { enrolmentNetworkIds: [site] });
  expect(sentence).toContain('10.20.0.0/16');
  await expectRefusal(ward.beginFrom('198.51.100.7'), 'enrolmentNotHere');
  const step = await ward.beginFrom('10.20.4.17');
  await expectRefusal(start(step, 'totp', rig.from('198.51.100.7')), 'factorNotExpected');
  expect(await start(step, 'totp', rig.from('10.20.4.17'))).toHaveProperty('secret');
  await expectRefusal(ward.call(policies.deleteNetwork, { networkId: site }), 'stillInUse');

  await ward.call(policies.deleteRule, { ruleId });
  const { applicationId } = await addApplication(rig, ward);
  await ward.demand(['push'], { enrolmentNetworkIds: [site], applicationIds: [applicationId] });
  const { accessToken } = await ward.beginFrom('198.51.100.7');
  await expectRefusal(
    rig.from('198.51.100.7', accessToken)(phones.startOwnEnrolment),
    'enrolmentNotHere',
  );
});

test('a flow that is not for enrolment, or whose person has left, enrols nothing', async () => {
  const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
  const step = await ward.begin();
  const { secret } = await start(step);
  await ward.deactivate(ward.nurse);
  await expectRefusal(ward.answer(step, 'totp', appCode(secret, rig.clock.now)), 'flowExpired');

  const other = await wardIn(rig);
  await other.giveApp();
  await expectRefusal(start(await other.begin()), 'factorNotExpected');
});

describe('on the way to an application', () => {
  const local = useWards({ publicUrl: undefined });

  test('the person enrols, and arrives with two factors', async () => {
    const hospital = await withOidc(local);
    await hospital.rule(hospital.application, ['totp']);
    const page = await hospital.arrive();
    const { flowId } = await page.signIn(hospital.nurse);
    const input = { flowId, factor: 'totp' };
    const { secret } = await page.browser.call(phones.startSignInEnrolment, input, page.ticket);
    await page.answer({ ...input, answer: appCode(secret, local.clock.now) });
    const granted = await page.finish((await page.goOn()).leftFor);
    expect(granted.claims().amr).toEqual(['pwd', 'otp', 'mfa']);
  });
});
