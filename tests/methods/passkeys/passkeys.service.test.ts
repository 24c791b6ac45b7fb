import { expect, test } from 'vitest';
import { passkeys } from '#contract/methods/passkeys';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { enrolPasskey, runCeremony } from '#tests/rigs/passkey.ts';
import { demand } from '#tests/rigs/policy.ts';
import { expectRefusal, minute, password, useService, verification } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();
const byAddress = useService({ publicUrl: 'https://10.20.0.5' });

async function withKey() {
  const ward = await rig.newWard();
  const { companyHostName } = ward;
  const session = await ward.nurseSession();
  const key = await enrolPasskey(rig, session);
  return {
    ward,
    session,
    key,
    present: (options, held = key) =>
      runCeremony(
        rig,
        held,
        (proof) => rig.anyone(passkeys.beginSignIn, { companyHostName, ...proof }),
        options,
      ),
    signIn: (answer) => rig.anyone(sessions.answer, { companyHostName, factor: 'passkey', answer }),
  };
}

test('an unlocked passkey signs in with no name, and one that is only touched does not', async () => {
  const { ward, key, present, signIn } = await withKey();
  const session = ward.sessionAfter(await signIn(await present()));
  expect((await session(sessions.operator)).user.userName).toBe(ward.nurse.userName);
  key.isUnlocked = false;
  await expectRefusal(present(), 'passkeyRefused');
});

test('a touch is enough after the password, and that answer cannot be used alone', async () => {
  const { ward, key, signIn } = await withKey();
  await demand(ward.call, { first: ['password', 'passkey'], second: ['passkey', 'pin'] });
  key.isUnlocked = false;
  const { flowId } = await ward.signIn(ward.nurse.userName);
  const touch = () =>
    runCeremony(rig, key, (proof) => rig.anyone(passkeys.beginSignIn, { flowId, ...proof }));
  await expectRefusal(signIn(await touch()), 'passkeySignInFailed');
  expect(await ward.answer({ flowId }, 'passkey', await touch())).toMatchObject({
    state: 'signedIn',
  });
});

test("another site's page, a copied key and another company's key are refused", async () => {
  const { key, present } = await withKey();
  await expectRefusal(present({ origin: 'https://id.harbour.example.test' }), 'passkeyRefused');
  await expectRefusal(present({}, (await withKey()).key), 'passkeyRefused');
  await present();
  key.counter -= 1;
  await expectRefusal(present(), 'passkeyRefused');
});

test("a colleague's key is not a second factor", async () => {
  const { ward } = await withKey();
  const colleague = await ward.addPerson({ secrets: { password } });
  const theirs = await enrolPasskey(rig, await ward.session(colleague.userName));
  await demand(ward.call, { second: ['passkey'] });
  const { flowId } = await ward.signIn(ward.nurse.userName);
  await expectRefusal(
    runCeremony(rig, theirs, (proof) => rig.anyone(passkeys.beginSignIn, { flowId, ...proof })),
    'passkeyRefused',
  );
});

test("the page's code is of no use without the verifier, or after three minutes", async () => {
  const { present, signIn } = await withKey();
  const answer = await present();
  await expectRefusal(signIn(`${answer.split('.')[0]}.guessed`), 'passkeySignInFailed');
  rig.clock.now += 3 * minute;
  await expectRefusal(signIn(answer), 'passkeySignInFailed');
});

test('one key is enrolled once', async () => {
  const { session, key } = await withKey();
  await expectRefusal(enrolPasskey(rig, session, key), 'passkeyTaken');
});

test('the desk removes a passkey after checking the caller, and another company cannot', async () => {
  const { ward, session, present } = await withKey();
  const { uniqueUserId } = ward;
  const [{ passkeyId }] = (await ward.call(passkeys.list, { uniqueUserId })).rows;
  const other = await rig.newWard();
  await expectRefusal(
    other.call(passkeys.remove, { uniqueUserId: other.uniqueUserId, passkeyId, verification }),
    'passkeyNotFound',
  );
  await expectRefusal(other.owner(passkeys.removeOwn, { passkeyId }), 'passkeyNotFound');
  await expectRefusal(
    ward.call(passkeys.remove, { uniqueUserId, passkeyId }),
    'verificationNeeded',
  );

  await ward.call(passkeys.remove, { uniqueUserId, passkeyId, verification });
  expect(await ward.call(passkeys.list, { uniqueUserId })).toEqual({ rows: [], exists: false });
  await expectRefusal(session(passkeys.mine), 'unauthorized');
  await expectRefusal(present(), 'passkeyRefused');
});

test('the offer is made where the company wants it, until the person declines it or has a passkey', async () => {
  const ward = await rig.newWard();
  const session = await ward.nurseSession();
  const isOffered = async () => (await session(passkeys.preference)).showsPrompt;
  expect(await isOffered()).toBe(false);
  await ward.call(companies.saveSettings, { offersPasskeys: true });
  for (const showsPrompt of [false, true]) {
    await session(passkeys.setPreference, { showsPrompt });
    expect(await isOffered()).toBe(showsPrompt);
  }
  await enrolPasskey(rig, session);
  expect(await isOffered()).toBe(false);
});

test('a service that has no name says why passkeys cannot work', async () => {
  const owner = await (await byAddress.newCompany()).session();
  await expectRefusal(enrolPasskey(byAddress, owner), 'passkeysNeedName');
});
