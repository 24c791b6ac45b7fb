import { expect, test } from 'vitest';
import { roleIds } from '#contract/people/roles';
import { stations } from '#contract/people/stations';
import { requestFor } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import { expectRefusal, minute, pin, useService } from '#tests/rigs/service.ts';

const rig = useService();
const uid = '1EA68671';

async function withStation(options) {
  const company = await rig.newCompany();
  await company.addPerson({ uid, secrets: { pin } });
  const station = await company.newStation(options);
  const setStatus = (status, call = company.call) =>
    call(stations.setStatus, { stationId: station.stationId, status });
  return {
    company,
    station,
    setStatus,
    tap: { companyHostName: company.companyHostName, factor: 'badge', answer: 'HqaGcQ==' },
  };
}

test('badge sign-in works at a new station only once an administrator has approved it', async () => {
  const { company, station, setStatus } = await withStation({ isEmbedded: false });
  expect(station.status).toBe('pending');
  await expectRefusal(station.tap(uid), 'stationNotApproved');
  await expectRefusal(setStatus('approved', await company.as(roleIds.helpDesk)), 'forbidden');
  await setStatus('approved');
  expect((await station.tap(uid)).state).toBe('factorNeeded');
});

test('the embedded station is approved from the start, and stays blocked once blocked', async () => {
  const { station, setStatus } = await withStation();
  expect(station.status).toBe('approved');
  await setStatus('blocked');
  expect((await station.register(stations.register, { name: 'Again' })).status).toBe('blocked');
  await expectRefusal(station.tap(uid), 'stationNotApproved');
});

test('a tap with no signature is refused and logged, and an unsigned station cannot register', async () => {
  const { company, tap } = await withStation();
  await expectRefusal(rig.anyone(sessions.answer, tap), 'stationNotApproved');
  expect((await company.log())[0]).toMatchObject({ event: 'signIn', reason: 'stationNotApproved' });
  await expectRefusal(
    (await company.session())(stations.register, { name: 'No key' }),
    'stationProofInvalid',
  );
});

test('a signature fits one body, once, within five minutes', async () => {
  const { station, tap } = await withStation();
  const signedFor = (input) => {
    const signature = station.sign(requestFor(sessions.answer, input));
    return clientFor(rig.url, undefined, () => signature);
  };
  await expectRefusal(
    signedFor({ ...tap, answer: 'AAAAAQ==' })(sessions.answer, tap),
    'stationProofInvalid',
  );

  const [replayed, late] = [signedFor(tap), signedFor(tap)];
  await replayed(sessions.answer, tap);
  await expectRefusal(replayed(sessions.answer, tap), 'stationProofInvalid');
  rig.clock.now += 6 * minute;
  await expectRefusal(late(sessions.answer, tap), 'stationProofInvalid');
});

test('a station means nothing to another company', async () => {
  const [mine, theirs] = [await withStation(), await withStation()];
  await expectRefusal(mine.station.call(sessions.answer, theirs.tap), 'stationNotApproved');
  await expectRefusal(mine.setStatus('blocked', theirs.company.call), 'stationNotFound');
  expect((await theirs.company.call(stations.list)).rows.map(({ stationId }) => stationId)).toEqual(
    [theirs.station.stationId],
  );
});

test('the log names the station and the badge of a sign-in, and the station of what is done after it', async () => {
  const { company, station } = await withStation();
  const { flowId } = await station.tap(uid);
  const { accessToken } = await station.call(sessions.answer, {
    flowId,
    factor: 'pin',
    answer: pin,
  });
  await clientFor(rig.url, accessToken)(sessions.signOut);
  const at = `Ward 4 (${station.fingerprint.slice(0, 9)})`;
  expect((await company.log()).slice(0, 3)).toMatchObject([
    { event: 'signOut', station: at },
    { event: 'signIn', station: at },
    { event: 'badgePresented', station: at, detail: { badge: '…8671' } },
  ]);
});
