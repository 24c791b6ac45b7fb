import { describe, expect, test } from 'vitest';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { passkeys } from '#contract/methods/passkeys';
import { recovery } from '#contract/methods/recovery';
import { roleIds } from '#contract/people/roles';
import { factorName, isOfKind } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { atStation } from '#tests/methods/biometrics/rig.ts';
import { hotp, rfcKey, touch, yubiKey } from '#tests/methods/hardware-tokens/devices.ts';
import { enrolPasskey, runCeremony } from '#tests/rigs/passkey.ts';
import { enrolApp, enrolPage } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  expectRefusal,
  minute,
  outcomes,
  password,
  pin,
  verification,
} from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

const byPush = async (ward) => {
  const phone = await enrolPage(rig, await ward.startEnrolment());
  return async ({ prompt }) => {
    const { promptId, number } = await prompt();
    await phone.answer('approve', number);
    return promptId;
  };
};

const byMessage = (prove, next) => async (ward) => {
  await ward[prove]();
  return async ({ prompt }) => {
    await prompt();
    return (await ward[next](/\bcode\b/i)).code;
  };
};

const byToken =
  (token, codeAt) =>
  async ({ call, uniqueUserId }) => {
    let presses = 0;
    await call(hardwareTokens.add, token);
    await call(hardwareTokens.activate, {
      uniqueUserId,
      serial: token.serial,
      code: codeAt(0),
      verification,
    });
    return () => codeAt((presses += 1));
  };

const byCapture = (part) => async (ward) => {
  const desk = await atStation(rig, ward);
  await desk.enrol(ward.nurse, part, 1);
  return async ({ prompt }) => {
    const { promptId, number } = await prompt();
    await desk.show(number ? { number } : { promptId }, 1);
    return promptId;
  };
};

/** Each enrols the nurse, and returns how she comes by one right answer. */
const enrolments = {
  push: byPush,
  visualPush: byPush,
  face: byCapture('face'),
  facePush: byCapture('face'),
  palm: byCapture('leftPalm'),
  palmPush: byCapture('rightPalm'),
  sms: byMessage('proveMobile', 'nextText'),
  call: byMessage('proveMobile', 'nextText'),
  email: byMessage('proveEmail', 'nextMail'),
  hardwareToken: byToken({ serial: 'H-1', type: 'hotp', secret: rfcKey, encoding: 'hex' }, hotp),
  yubiKey: byToken(yubiKey, (presses) => touch(1, presses)),
  async totp(ward) {
    const code = await enrolApp(rig, await ward.startEnrolment());
    return () => {
      rig.clock.now += 30_000;
      return code();
    };
  },
  async passkey(ward) {
    const key = await enrolPasskey(rig, await ward.nurseSession());
    return ({ beginCeremony }) => runCeremony(rig, key, beginCeremony);
  },
  temporaryCode:
    ({ session, uniqueUserId }) =>
    async () =>
      (await (await session())(recovery.issueTemporaryCode, { uniqueUserId, verification })).code,
  async recoveryCode(ward) {
    const { codes } = await (await ward.nurseSession())(recovery.createCodes);
    return () => codes.pop();
  },
};

test('the table has every factor but those that the desk sets, and a provider, which is never a second', () => {
  expect(Object.keys(enrolments).concat('password', 'pin', 'badge', 'provider').sort()).toEqual(
    factorName.options.toSorted(),
  );
});

describe.each(Object.keys(enrolments))('%s', (factor) => {
  const isFallback = factor.endsWith('Code');

  async function enrolled({ isDemanded = true } = {}) {
    const ward = await rig.newWard(factor === 'recoveryCode' ? { roleId: roleIds.owner } : {});
    const { verify } = await addApplication(rig, ward);
    const give = await enrolments[factor](ward);
    // A fallback stands in for another factor, which she has and cannot find.
    if (isFallback) await enrolments.totp(ward);
    const session = await ward.lastingSession();
    if (isDemanded) await demand(ward.call, { second: [isFallback ? 'totp' : factor] });
    return { ward, session, verify, give };
  }

  const inFlow = ({ flowId }, prompt) => ({
    prompt,
    beginCeremony: (proof) => rig.anyone(passkeys.beginSignIn, { flowId, ...proof }),
  });

  test('follows the password at sign-in, and of 20 requests with one answer, one gets in', async () => {
    const { ward, give } = await enrolled();
    const flows = [];
    for (let count = 0; count < 5; count += 1) flows.push(await ward.signIn(ward.nurse.userName));
    expect(flows[0]).not.toHaveProperty('accessToken');
    const answer = await give(inFlow(flows[0], () => ward.prompt(flows[0], factor)));

    const racers = Array.from({ length: 20 }, (_, index) => flows[index % flows.length]);
    const results = await outcomes(racers.map((flow) => ward.answer(flow, factor, answer)));
    expect(results.filter((result) => result === 'ok')).toHaveLength(1);
    const signIns = await ward.log({ event: 'signIn', subjectId: ward.uniqueUserId });
    expect(signIns.filter(({ detail }) => detail.factors === `password,${factor}`)).toMatchObject([
      { outcome: 'success' },
    ]);
  });

  test('verifies a person for an application, and a wrong answer does not', async () => {
    const { ward, verify, give } = await enrolled();
    const { flowId } = await verify(withPassword(ward.nurse, password));
    const answer = await give(inFlow({ flowId }, () => verify({ flowId, factor })));

    await expect(verify({ flowId, factor, answer: '000000' })).rejects.toMatchObject({
      failure: { error: expect.toBeOneOf(['wrongAnswer', 'promptExpired']) },
    });
    expect(await verify({ flowId, factor, answer })).toMatchObject({
      state: 'verified',
      user: { userName: ward.nurse.userName },
    });
  });

  if (isOfKind(factor, 'biometric', 'mail')) {
    test('is never a fresh factor', async () => {
      const { session } = await enrolled({ isDemanded: false });
      expect((await session(sessions.freshFactors)).challenges).toMatchObject([
        { factor: 'password' },
      ]);
      if (factor !== 'email')
        await expectRefusal(session(sessions.promptMe, { factor }), 'factorNotExpected');
    });
    return;
  }

  test('is the fresh factor before a sensitive action, where the password is not enough', async () => {
    const { ward, session, give } = await enrolled({ isDemanded: false });
    const setPin = () => session(selfService.setPin, { newPin: pin });
    rig.clock.now += 6 * minute;
    await session(sessions.confirmIdentity, { factor: 'password', answer: password });
    await expectRefusal(setPin(), 'freshFactorNeeded');

    const answer = await give({
      prompt: () => session(sessions.promptMe, { factor }),
      beginCeremony: (proof) => session(passkeys.beginConfirmation, proof),
    });
    const { challenges } = await session(sessions.freshFactors);
    expect(challenges.map((challenge) => challenge.factor)).toContain(factor);
    await session(sessions.confirmIdentity, { factor, answer });
    await setPin();
    expect(await ward.log({ event: 'factorSet', pageSize: 1 })).toMatchObject([
      { detail: { factor: 'pin' } },
    ]);
  });
});
