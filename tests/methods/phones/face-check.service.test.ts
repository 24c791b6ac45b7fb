import { expect, test } from 'vitest';
import { biometrics } from '#contract/methods/biometrics';
import { mailedLinks } from '#contract/methods/mailed-links';
import { phones } from '#contract/methods/phones';
import { roles } from '#contract/people/roles';
import { atStation } from '#tests/methods/biometrics/rig.ts';
import { enrolApp, registerPage } from '#tests/rigs/phone.ts';
import { expectRefusal, failure, password, selected } from '#tests/rigs/service.ts';
import { codeIn, useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

async function demandingFaces() {
  const ward = await rig.newWard();
  await ward.call(biometrics.saveFaceVerification, { enableFaceVerify: true });
  return { ...ward, desk: await atStation(rig, ward) };
}

test.for(['face', 'facePush'])(
  'a phone waits until its owner has been seen, by %s',
  async (factor) => {
    const { desk, nurse, startEnrolment } = await demandingFaces();
    await desk.enrol(nurse, 'face', 1);
    const enrolment = await startEnrolment();
    const { codeId } = enrolment;
    const state = async () => (await rig.anyone(phones.check, { codeId })).state;
    expect((await rig.anyone(phones.open, { codeId })).isFacePending).toBe(true);
    await expectRefusal(enrolApp(rig, enrolment), 'faceNotVerified');
    await expectRefusal(registerPage(rig, enrolment), 'faceNotVerified');
    await expectRefusal(
      rig.anyone(phones.sendCode, { codeId, mobile: nurse.mobile }),
      'faceNotVerified',
    );

    // A match for some other purpose is not a yes to this phone.
    await desk.check(nurse, 'face', 1);
    const { promptId, number } = await rig.anyone(phones.askForFace, { codeId, factor });
    const request = number ? { number } : { promptId };
    await expectRefusal(desk.show(request, 2), 'notRecognised');
    expect(await state()).toBe('facePending');
    await desk.show(request, 1);
    expect(await state()).toBe('scanned');
    await enrolApp(rig, enrolment);
    expect(await state()).toBe('done');
    expect((await startEnrolment()).isFacePending).toBe(true);
  },
);

test('someone with no face gets a phone from the desk or with an invitation, and not alone', async () => {
  const ward = await demandingFaces();
  await expectRefusal((await ward.nurseSession())(phones.startOwnEnrolment), 'faceNeededForPhone');
  await enrolApp(rig, await ward.startEnrolment());

  const email = `new-${ward.nurse.email}`;
  await ward.call(mailedLinks.invite, selected(await ward.addPerson({ email })));
  const code = codeIn(await rig.mail.next(email, /activation/));
  const { enrolment } = await rig.anyone(mailedLinks.activate, { code, newPassword: password });
  expect(enrolment.isFacePending).toBe(false);
});

test('captures that came to nothing do not use up the codes that can be sent', async () => {
  const { desk, nurse, startEnrolment } = await demandingFaces();
  await desk.enrol(nurse, 'face', 1);
  const { codeId } = await startEnrolment();
  const ask = () => rig.anyone(phones.askForFace, { codeId, factor: 'face' });
  for (let tries = 0; tries < 6; tries += 1) await ask();
  await desk.show({ promptId: (await ask()).promptId }, 1);
  expect(await rig.anyone(phones.sendCode, { codeId, mobile: nurse.mobile })).toEqual({
    resendIn: 60,
  });
});

test('the demand needs faces to be on, and brings its menu entry', async () => {
  const { call } = await demandingFaces();
  const menu = async () => JSON.stringify(await call(roles.menu, { roleId: 5 }));
  expect(await menu()).toContain('Face verification');
  const turningOff = call(biometrics.saveSettings, { isFaceEnabled: false });
  expect((await failure(turningOff)).fields).toHaveProperty('isFaceEnabled');
  expect(
    await call(biometrics.saveSettings, { isReset: true, isFaceEnabled: false }),
  ).toMatchObject({
    isFaceEnabled: false,
    enableFaceVerify: false,
  });
  expect(await menu()).not.toContain('Face verification');
});
