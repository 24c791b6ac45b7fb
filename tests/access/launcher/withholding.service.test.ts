import { expect, test } from 'vitest';
import { launcher } from '#contract/access/launcher';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { newWard } from '#tests/access/delegations/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { expectRefusal, password, pin, useService, verification } from '#tests/rigs/service.ts';

const rig = useService();

const origin = 'https://rota.example';
const credential = { userName: 'z.okafor', password: 'Hers alone' };
const newPassword = 'Brand-New-Word-91';

/** Zoë has a password and a PIN, and has stored her password for the rota. */
async function newVault() {
  const ward = await newWard(rig, { kind: 'web', url: origin });
  const { company, owner, applicationId } = ward;
  const { uniqueUserId } = ward.zoe;
  const station = await company.newStation();
  const atDesk = ({ accessToken }) => lightClientFor(rig.url, accessToken, station.sign);
  const start = (userName, given) =>
    station.call(sessions.signIn, {
      companyHostName: company.companyHostName,
      userName,
      password: given,
    });
  const signIn = async (given, userName = 'zoe') => atDesk(await start(userName, given));
  async function setAtDesk(answers) {
    const wanted = { uniqueUserId, factors: Object.keys(answers), verification };
    const { flowId } = await owner(factors.startEnrolment, wanted);
    await owner(factors.finishEnrolment, { flowId, answers });
  }
  async function resetByPhone() {
    const reset = await owner(factors.resetPassword, { uniqueUserId, verification });
    const { flowId } = await start('zoe', reset.temporaryPassword);
    return atDesk(await station.call(sessions.choosePassword, { flowId, newPassword }));
  }
  const store = (call) => call(launcher.saveCredential, { applicationId, origin, ...credential });
  const open = (call, fields) => call(launcher.open, { applicationId, ...fields });
  await setAtDesk({ pin });
  await store(await signIn(password));
  return { ...ward, signIn, setAtDesk, resetByPhone, store, open };
}

test('after a reset, each session must prove a factor from before it, and a delegate gets nothing', async () => {
  const { zoe, jun, delegate, signIn, resetByPhone, open } = await newVault();
  const call = await resetByPhone();
  const pinNeeded = { state: 'proofNeeded', challenges: [{ factor: 'pin' }] };
  expect(await open(call)).toMatchObject(pinNeeded);
  await delegate(call, jun);
  await expectRefusal(
    open(await signIn(password, 'jun'), { actingFor: zoe.uniqueUserId }),
    'vaultWithheldForDelegator',
  );

  await call(sessions.confirmIdentity, { factor: 'pin', answer: pin });
  expect(await open(call)).toMatchObject({ credential });
  expect(await open(await signIn(newPassword))).toMatchObject(pinNeeded);
});

test('a factor that was set since proves nothing, and storing it again ends the wait', async () => {
  const { signIn, setAtDesk, store, open } = await newVault();
  await setAtDesk({ pin: '730194' });
  expect(await open(await signIn(password))).toMatchObject({ credential });
  await setAtDesk({ password: newPassword });
  const call = await signIn(newPassword);
  await call(sessions.confirmIdentity, { factor: 'pin', answer: '730194' });
  await expectRefusal(open(call), 'vaultWithheld');
  expect((await call(launcher.list)).rows).toMatchObject([{ credential: 'withheld' }]);

  await store(call);
  expect(await open(call)).toMatchObject({ credential });
});

test('changing their own password withholds nothing', async () => {
  const { signIn, open } = await newVault();
  const call = await signIn(password);
  await call(sessions.changePassword, { currentPassword: password, newPassword });
  expect(await open(call)).toMatchObject({ credential });
});
