// A small invented hospital, and the checks that it has come through a restore or an upgrade whole.
import { generateKeyPairSync } from 'node:crypto';
import { expect } from 'vitest';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { stations } from '#contract/people/stations';
import { users } from '#contract/people/users';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { stationHeaders } from '#main/service/station-key.ts';
import { commandActor, verifyChain } from '#service';
import { atStation } from '#tests/methods/biometrics/rig.ts';
import { totp } from '#tests/methods/hardware-tokens/devices.ts';
import { fob } from '#tests/methods/hardware-tokens/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { furnishCompany } from '#tests/rigs/furnish.ts';
import {
  launchSecret,
  minute,
  newCompany,
  outcomes,
  password,
  pin,
  verification,
} from '#tests/rigs/service.ts';

export const backupPassword = 'Kept in the safe, 2031';

const uid = '1EA68671';
const [herFace, strangersFace] = [1, 2];

/** Gives the company, and `facts`: plain data, which is all that `expectWhole` needs. */
export async function buildHospital(rig, { withEveryFeature = false } = {}) {
  const company = await newCompany(rig, { runsInstallation: true });
  const nurse = await company.addPerson({ userName: 'zokafor', secrets: { password, pin }, uid });
  const { uniqueUserId } = nurse;
  await company.call(hardwareTokens.add, { ...fob, type: 'totp' });
  const code = totp(rig.clock.now);
  await company.call(hardwareTokens.activate, {
    uniqueUserId,
    serial: fob.serial,
    code,
    verification,
  });
  await (await atStation(rig, company)).enrol(nurse, 'face', herFace);
  if (withEveryFeature)
    await furnishCompany(rig, await newCompany(rig), { mark: 'Nightingale', isTarget: true });
  const { companyHostName } = company;
  const facts = {
    companyHostName,
    uniqueUserId,
    apiKey: await company.keyFor(1),
    now: rig.clock.now,
  };
  return { ...company, facts };
}

export async function expectLogsIntact({ runtime }) {
  const logs = await runtime.installation.selectFrom('companies').select('companyId').execute();
  expect(logs).not.toEqual([]);
  for (const { companyId } of logs)
    expect(
      await verifyChain(runtime.read({ companyId, actor: commandActor('test') })),
    ).toMatchObject({ intact: true });
}

async function stationOf(rig, signIn) {
  const { privateKey } = generateKeyPairSync('ed25519');
  const sign = (request) => ({
    ...stationHeaders(privateKey, request, rig.clock.now),
    [headers.launchSecret]: launchSecret,
  });
  await lightClientFor(
    rig.url,
    (await signIn('owner')).accessToken,
    sign,
  )(stations.register, { name: 'Ward 5' });
  const newStation = () => ({ sign, call: lightClientFor(rig.url, undefined, sign) });
  return atStation(rig, { signIn, newStation });
}

export async function expectWhole(rig, { companyHostName, uniqueUserId, apiKey, now }) {
  rig.clock.now = Math.max(rig.clock.now, now) + minute;
  const signIn = (userName, secret = password) =>
    rig.embedded(sessions.signIn, { companyHostName, userName, password: secret });
  const call = lightClientFor(rig.url, apiKey);

  expect(await outcomes([signIn('zokafor', 'Not her password')])).toEqual(['signInFailed']);
  const asked = await signIn('zokafor');
  const code = (answer) =>
    rig.anyone(sessions.answer, { flowId: asked.flowId, factor: 'hardwareToken', answer });
  expect(await outcomes([code(totp(rig.clock.now, 500))])).toEqual(['wrongAnswer']);
  expect(await outcomes([code(totp(rig.clock.now))])).toEqual(['ok']);

  expect(await call(badges.lookUp, badgeFromHex(uid))).toMatchObject({ user: { uniqueUserId } });
  const desk = await stationOf(rig, signIn);
  const tap = (id) =>
    desk.call(sessions.answer, {
      companyHostName,
      factor: 'badge',
      answer: badgeFromHex(id).identifier,
    });
  expect(await outcomes([tap('1EA68672')])).toEqual([expect.stringMatching(/signInFailed/i)]);
  const { flowId } = await tap(uid);
  expect((await desk.call(sessions.answer, { flowId, factor: 'pin', answer: pin })).state).toBe(
    'signedIn',
  );
  const face = (who) => desk.check({ uniqueUserId }, 'face', who);
  expect(await outcomes([face(strangersFace)])).toEqual(['notRecognised']);
  expect(await outcomes([face(herFace)])).toEqual(['ok']);

  // The search index has filled, and the counting keys go on from where they were.
  await call(users.add, { userName: `new-${rig.clock.now}`, firstName: 'Ana', lastName: 'Díaz' });
  expect((await call(users.list, { search: 'kafo' })).rows).toMatchObject([{ uniqueUserId }]);
  await expectLogsIntact(rig);
}
