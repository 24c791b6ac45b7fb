import { expect, test } from 'vitest';
import { companies } from '#contract/platform/companies';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { setup } from '#contract/sign-in/setup';
import { clientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  failure,
  launchSecret,
  newCompany,
  outcomes,
  password,
  startService,
} from '#tests/rigs/service.ts';

const input = {
  companyName: 'Harbour',
  hostName: 'harbour',
  firstName: 'Grace',
  userName: 'grace',
  email: 'grace@harbour.example',
  password,
};
const launcher = (service, secret = launchSecret) =>
  clientFor(service.url, undefined, () => ({ [headers.launchSecret]: secret }));

test('only the console that launched the service can create the first owner', async () => {
  const service = await startService();
  await expectRefusal(service.anyone(setup.createFirstOwner, input), 'launcherOnly');
  await expectRefusal(launcher(service, 'a guess')(setup.createFirstOwner, input), 'launcherOnly');
  await expectRefusal(
    service.embedded(sessions.signIn, { userName: 'grace', password }),
    'notSetUp',
  );
  await service.close();

  const standalone = await startService({ launchSecret: undefined });
  await expectRefusal(launcher(standalone, '')(setup.createFirstOwner, input), 'launcherOnly');
  await standalone.close();
});

test('a weak password sets nothing up', async () => {
  const service = await startService();
  const { fields } = await failure(
    launcher(service)(setup.createFirstOwner, { ...input, password: 'Grace-12345' }),
  );
  expect(fields.password).toMatch(/no user name inside it/);
  expect((await service.anyone(companies.handshake)).isSetUp).toBe(false);
  await service.close();
});

test('of set-ups that race one wins, and its owner runs the installation', async () => {
  const service = await startService();
  const racing = ['a', 'b', 'c'].map((hostName) =>
    launcher(service)(setup.createFirstOwner, { ...input, hostName }),
  );
  expect(await outcomes(racing)).toEqual(['alreadySetUp', 'alreadySetUp', 'ok']);

  const { accessToken } = await service.embedded(sessions.signIn, { userName: 'grace', password });
  expect((await clientFor(service.url, accessToken)(sessions.operator)).permissions).toContain(
    'installation.manage',
  );
  await service.close();
});

test('sign-in asks for the company only where there are several', async () => {
  const service = await startService();
  await launcher(service)(setup.createFirstOwner, input);
  expect((await service.anyone(companies.handshake)).onlyCompany).toEqual({
    companyName: 'Harbour',
    hostName: 'harbour',
  });

  const customer = await newCompany(service);
  expect((await service.anyone(companies.handshake)).onlyCompany).toBeNull();
  await expectRefusal(
    service.embedded(sessions.signIn, { userName: 'grace', password }),
    'companyNeeded',
  );
  await expectRefusal(
    service.anyone(sessions.signIn, { companyHostName: 'nowhere', userName: 'grace', password }),
    'companyNotFound',
  );
  await expectRefusal(customer.signIn('grace'), 'signInFailed');
  expect((await (await customer.session())(sessions.operator)).permissions).not.toContain(
    'installation.manage',
  );
  await service.close();
});
