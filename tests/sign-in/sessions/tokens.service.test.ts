import { expect, test } from 'vitest';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import { expectRefusal, minute, outcomes, password, useService } from '#tests/rigs/service.ts';

const rig = useService();
const whoAmI = ({ accessToken }) => clientFor(rig.url, accessToken)(sessions.operator);
const refresh = ({ refreshToken }) => rig.anyone(sessions.refresh, { refreshToken });

test('an access token lasts five minutes, and a refresh gives a new pair', async () => {
  const first = await (await rig.newCompany()).signIn('owner');
  rig.clock.now += 5 * minute;
  await expectRefusal(whoAmI(first), 'unauthorized');
  const second = await refresh(first);
  expect(second.refreshToken).not.toBe(first.refreshToken);
  expect((await whoAmI(second)).user.userName).toBe('owner');
  await expectRefusal(refresh({ refreshToken: second.accessToken }), 'unauthorized');
});

test('a reused refresh token ends its session and no other, and is logged', async () => {
  const company = await rig.newCompany();
  const [stolen, elsewhere] = [await company.signIn('owner'), await company.signIn('owner')];
  const current = await refresh(stolen);
  await expectRefusal(refresh(stolen), 'unauthorized');
  await expectRefusal(whoAmI(current), 'unauthorized');
  await expectRefusal(refresh(current), 'unauthorized');
  expect((await whoAmI(elsewhere)).user.userName).toBe('owner');
  expect((await company.log())[0]).toMatchObject({
    event: 'tokenReused',
    subjectId: company.ownerId,
  });
});

test('of refreshes that race, only one gets tokens', async () => {
  const tokens = await (await rig.newCompany()).signIn('owner');
  expect(await outcomes([1, 2, 3].map(() => refresh(tokens)))).toEqual([
    'ok',
    'unauthorized',
    'unauthorized',
  ]);
});

test('a session ends after twelve hours, however often it is refreshed', async () => {
  const company = await rig.newCompany();
  await company.call(companies.saveSessionSettings, { idleSeconds: 43_200 });
  let tokens = await company.signIn('owner');
  rig.clock.now += 719 * minute;
  tokens = await refresh(tokens);
  rig.clock.now += minute;
  await expectRefusal(whoAmI(tokens), 'unauthorized');
  await expectRefusal(refresh(tokens), 'unauthorized');
});

test.for(['signing out', 'deactivation'])('%s stops both tokens at once', async (cause) => {
  const company = await rig.newCompany();
  const person = await company.addPerson({ secrets: { password } });
  const tokens = await company.signIn(person.userName);
  await (cause === 'deactivation'
    ? company.deactivate(person)
    : clientFor(rig.url, tokens.accessToken)(sessions.signOut));
  await expectRefusal(whoAmI(tokens), 'unauthorized');
  await expectRefusal(refresh(tokens), 'unauthorized');
});
