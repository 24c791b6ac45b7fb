// What a person's phone does: a TOTP app whose codes come from oathtool, and the phone page's side of a push.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, sign } from 'node:crypto';
import { TOTP } from 'otpauth';
import { phones, signedByPhone } from '#contract/methods/phones';
import { findProgram } from './programs.ts';

export function appCode(key, time = Date.now()) {
  if (!findProgram('oathtool') && !process.env.CI)
    return new TOTP({ secret: key }).generate({ timestamp: time });
  const now = `--now=@${Math.floor(time / 1000)}`;
  return execFileSync('oathtool', ['--totp', '--base32', now, key]).toString().trim();
}

/** Returns the function that gives the code of a step from now. The one before now is used up. */
export async function enrolApp({ anyone, clock }, { codeId, appKey }) {
  const code = (steps = 0) => appCode(appKey, clock.now + steps * 30_000);
  await anyone(phones.confirmApp, { codeId, otp: code(-1) });
  return code;
}

export async function registerPage({ anyone, clock }, { codeId }) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signed = (text) =>
    sign('sha256', Buffer.from(text), { key: privateKey, dsaEncoding: 'ieee-p1363' }).toString(
      'base64',
    );
  const { phoneId } = await anyone(phones.register, {
    codeId,
    publicKey: publicKey.export({ format: 'der', type: 'spki' }).toString('base64'),
    platform: 'android',
  });
  const waiting = async (time = clock.now) =>
    (
      await anyone(phones.waitingPushes, {
        phoneId,
        time,
        signature: signed(signedByPhone.look(phoneId, time)),
      })
    ).rows;
  const signedAnswer = (given) => ({
    phoneId,
    ...given,
    signature: signed(signedByPhone.answer({ phoneId, ...given })),
  });
  const answer = async (choice, number) => {
    const [{ pushId }] = await waiting();
    return anyone(phones.answerPush, signedAnswer({ pushId, answer: choice, number }));
  };
  const lockRequest = (time = clock.now) => ({
    phoneId,
    time,
    signature: signed(signedByPhone.lock(phoneId, time)),
  });
  return { phoneId, waiting, signedAnswer, answer, lockRequest };
}

export async function enrolPage(rig, enrolment) {
  const phone = await registerPage(rig, enrolment);
  await phone.answer('approve');
  return phone;
}
