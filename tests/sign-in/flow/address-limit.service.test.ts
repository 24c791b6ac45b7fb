import { expect, test } from 'vitest';
import { alerts } from '#contract/sign-in/alerts';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import { expectRefusal, minute, password, useService } from '#tests/rigs/service.ts';

const behindProxy = useService({ trustedProxies: ['127.0.0.1'] });
const direct = useService();

async function guessedAt(rig, addressOf) {
  const { companyHostName } = await rig.newCompany();
  const from = (address) => clientFor(rig.url, undefined, () => ({ 'x-forwarded-for': address }));
  const signIn = (address, userName = 'owner') =>
    from(address)(sessions.signIn, { companyHostName, userName, password });
  // Asking after a name counts as a guess at a password does, and costs the test no hash.
  for (let count = 0; count < 99; count += 1)
    await from(addressOf(count))(alerts.requestUnlock, {
      companyHostName,
      userName: `u${count}`,
    });
  await expectRefusal(signIn(addressOf(99), 'nobody'), 'signInFailed');
  return signIn;
}

test('100 failures stop a strange address, and an IPv6 /64 is one address', async () => {
  const signIn = await guessedAt(behindProxy, (count) => `2001:db8:0:7::${count + 1}`);
  await expectRefusal(signIn('2001:db8::7:1:2:3:4'), 'tooManyGuesses');
  expect(await signIn('2001:db8:0:8::1')).toMatchObject({ state: 'enrolmentNeeded' });
  behindProxy.clock.now += 15 * minute;
  expect(await signIn('2001:db8:0:7::1')).toMatchObject({ state: 'enrolmentNeeded' });
});

test('a forwarded address from anyone but the proxy changes nothing', async () => {
  const signIn = await guessedAt(direct, (count) => `192.0.2.${count}`);
  await expectRefusal(signIn('198.51.100.1'), 'tooManyGuesses');
});
