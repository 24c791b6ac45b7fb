import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { launcher } from '#contract/access/launcher';
import { policies } from '#contract/access/policies';
import { signInLog } from '#contract/access/sign-in-log';
import { signOns } from '#contract/access/sso';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { demand } from '#tests/rigs/policy.ts';
import {
  day,
  expectRefusal,
  minute,
  password,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { withOidc } from './oidc-rig.ts';
import { newBrowser } from './rig.ts';

const rig = useService();

test('one sign-in serves a second application, and each is logged and counted once', async () => {
  const first = await withOidc(rig);
  const second = await withOidc(rig, {}, first);
  const browser = newBrowser(rig);
  await first.signInToIt(browser);
  for (const site of [second, second]) {
    const { goOn, finish } = await site.arrive(browser);
    expect((await finish((await goOn()).leftFor)).claims().sub).toBe(first.nurse.uniqueUserId);
  }
  const { call, applicationId } = first;
  expect((await call(signInLog.ofApplication, { applicationId })).rows).toMatchObject([
    { outcome: 'success', application: 'Rota', factors: ['password'] },
  ]);
  expect((await second.signInsTo(second.application))[0].detail.bySession).toBe(true);
  expect((await call(dashboard.applications)).rows).toMatchObject([
    { name: 'Second', count: 2 },
    { name: 'Rota', count: 1 },
  ]);
  rig.clock.now += 8 * day;
  expect((await call(dashboard.applications, { days: 7 })).rows).toEqual([]);
});

test('a stricter application asks only for the factor that the session lacks', async () => {
  const lax = await withOidc(rig);
  const strict = await withOidc(rig, {}, lax);
  await strict.rule(strict.application, ['totp']);
  const browser = newBrowser(rig);
  const earlier = await lax.signInToIt(browser);
  const code = await lax.enrolApp();

  rig.clock.now += 5 * minute;
  const { ask, answer, goOn, finish } = await strict.arrive(browser);
  const { flowId, challenges, url } = await ask();
  expect([url, challenges.map(({ factor }) => factor)]).toEqual([undefined, ['totp']]);
  // The same flow, away from its application, would meet a laxer policy.
  await expectRefusal(
    browser.call(sessions.answer, { flowId, factor: 'totp', answer: code() }),
    'flowExpired',
  );
  await answer({ flowId, factor: 'totp', answer: code() });
  expect((await finish((await goOn()).leftFor)).claims()).toMatchObject({
    amr: ['pwd', 'otp', 'mfa'],
    auth_time: earlier.claims().auth_time,
  });

  expect(await lax.party.isActive(earlier)).toBe(true);
  await browser.call(sessions.signOut);
  expect(await lax.party.isActive(earlier)).toBe(false);
});

test("a session that met only an application's policy opens none of Lanyard's pages", async () => {
  const { signInToIt, applicationId, call, party } = await withOidc(rig);
  const browser = newBrowser(rig);
  await signInToIt(browser);
  expect((await browser.call(sessions.operator)).user.firstName).toBe('Zoë');

  await call(companies.saveSettings, { isUserPortalEnabled: false });
  await signInToIt(browser);
  await expectRefusal(browser.call(sessions.operator), 'unauthorized');

  await call(companies.saveSettings, { isUserPortalEnabled: true });
  await call(policies.saveRule, { name: 'Lax', applicationIds: [applicationId], action: 'allow' });
  await demand(call, { second: ['totp'] });
  const tokens = await signInToIt(browser);
  await expectRefusal(browser.call(sessions.operator), 'unauthorized');

  expect(await browser.call(signOns.whoIsHere)).toEqual({ fullName: 'Zoë Okafor' });
  await newBrowser(rig).call(signOns.leave);
  expect(await party.isActive(tokens)).toBe(true);
  await browser.call(signOns.leave);
  expect([await browser.call(signOns.whoIsHere), await party.isActive(tokens)]).toEqual([
    { fullName: null },
    false,
  ]);
});

test('someone unassigned, deactivated or denied is refused, with or without a session', async () => {
  const open = await withOidc(rig);
  const site = await withOidc(rig, {}, open);
  const { call, nurse, applicationId, application } = site;
  const browser = newBrowser(rig);
  await open.signInToIt(browser);
  const both = async (error) => {
    await expectRefusal((await site.arrive()).signIn(nurse), error);
    await expectRefusal((await site.arrive(browser)).ask(), error);
    expect((await site.signInsTo(application)).slice(0, 2)).toMatchObject(
      [1, 2].map(() => ({ reason: error, subjectId: nurse.uniqueUserId })),
    );
  };
  await call(applications.unassign, { applicationId, ...selected(nurse) });
  await both('notAssigned');
  await call(applications.assign, { applicationId, ...selected(nurse) });
  await site.rule(application);
  await both('policyDenied');

  await site.deactivate(nurse);
  expect((await (await open.arrive(browser)).ask()).state).toBe('signInNeeded');
  await expectRefusal((await open.arrive()).signIn(nurse), 'accountInactive');
});

test("another company's session and people count for nothing", async () => {
  const [ours, theirs] = [await withOidc(rig), await withOidc(rig)];
  const browser = newBrowser(rig);
  await theirs.signInToIt(browser);
  const { ask, answer } = await ours.arrive(browser);
  expect(await ask()).toEqual({ state: 'signInNeeded' });
  const { companyHostName, nurse } = theirs;
  await expectRefusal(
    answer({ companyHostName, userName: nurse.userName, factor: 'password', answer: password }),
    'signOnExpired',
  );
});

test('whoever passes their ticket to someone else gets nothing by it', async () => {
  const { arrive, signInToIt } = await withOidc(rig);
  const victim = newBrowser(rig);
  await signInToIt(victim);
  const begun = await arrive();
  expect(await victim.page(begun.ticket).goOn()).toEqual({ error: 'signOnExpired' });
  await expectRefusal(begun.ask(), 'signOnExpired');
});

test('an application can demand a fresh sign-in, and a ticket runs out', async () => {
  const { arrive, signInToIt } = await withOidc(rig);
  const browser = newBrowser(rig);
  await signInToIt(browser);
  rig.clock.now += 2 * minute;
  const stateWith = async (parameters) => (await (await arrive(browser, parameters)).ask()).state;
  expect(await stateWith({ max_age: '300' })).toBe('done');
  expect(await stateWith({ max_age: '60' })).toBe('signInNeeded');
  expect(await stateWith({ prompt: 'login' })).toBe('signInNeeded');
  expect((await signInToIt(browser, { prompt: 'login' })).claims().auth_time).toBe(
    rig.clock.now / 1000,
  );
  expect((await signInToIt(browser, { prompt: 'select_account' })).id_token).toBeDefined();
  const silent = await arrive(browser, { prompt: 'none' });
  expect(silent.leftFor.searchParams.get('error')).toBe('login_required');

  const slow = await arrive(browser);
  rig.clock.now += 16 * minute;
  await expectRefusal(slow.ask(), 'signOnExpired');
});

test('a temporary password is replaced on the way', async () => {
  const { arrive, nurse, call } = await withOidc(rig);
  const { temporaryPassword } = await call(factors.resetPassword, {
    uniqueUserId: nurse.uniqueUserId,
    verification,
  });
  const { answer, goOn, browser, ticket } = await arrive();
  const { flowId } = await answer({
    userName: nurse.userName,
    factor: 'password',
    answer: temporaryPassword,
  });
  await browser.call(sessions.choosePassword, { flowId, newPassword: `${password}!` }, ticket);
  expect((await goOn()).leftFor.searchParams.has('code')).toBe(true);
});

test("the launcher's link signs a browser in once, for as long as the console's session lasts", async () => {
  const site = await withOidc(rig, { homeUrl: 'https://rota.harbour.example/' });
  const { applicationId, nurse, party } = site;
  const atConsole = await site.session(nurse.userName);
  const [{ url }, late] = [
    await atConsole(launcher.address, { applicationId }),
    await atConsole(launcher.address, { applicationId }),
  ];
  const browser = newBrowser(rig);
  expect((await (await browser.open(url)).goOn()).leftFor.href).toBe(
    'https://rota.harbour.example/',
  );
  await expectRefusal((await newBrowser(rig).open(url)).ask(), 'signOnExpired');
  rig.clock.now += 2 * minute;
  await expectRefusal((await newBrowser(rig).open(late.url)).ask(), 'signOnExpired');
  await expectRefusal(browser.call(sessions.operator), 'unauthorized');

  const { goOn, finish } = await site.arrive(browser);
  const tokens = await finish((await goOn()).leftFor);
  await atConsole(sessions.signOut);
  expect(await party.isActive(tokens)).toBe(false);
  expect((await (await site.arrive(browser)).ask()).state).toBe('signInNeeded');
});

test('a delegate signs in for someone while the delegation lasts, and both are named', async () => {
  const site = await withOidc(rig);
  const { nurse, applicationId, party, application } = site;
  const locum = await site.addPerson({ firstName: 'Jun', secrets: { password } });
  const asNurse = await site.session(nurse.userName);
  const { delegationId } = await asNurse(delegations.add, {
    delegate: { kind: 'person', id: locum.uniqueUserId },
    applicationIds: [applicationId],
    startDate: new Date(rig.clock.now).toISOString(),
    endDate: new Date(rig.clock.now + day).toISOString(),
  });

  const { signIn, ask, goOn, finish } = await site.arrive();
  await signIn(locum);
  const choice = { state: 'choiceNeeded', people: [{ uniqueUserId: nurse.uniqueUserId }] };
  for (const actingFor of [undefined, locum.uniqueUserId, site.ownerId])
    expect(await ask({ actingFor })).toMatchObject(choice);
  const tokens = await finish((await goOn({ actingFor: nurse.uniqueUserId })).leftFor);
  expect(tokens.claims()).toMatchObject({
    sub: nurse.uniqueUserId,
    act: { sub: locum.uniqueUserId },
  });
  expect((await site.signInsTo(application))[0]).toMatchObject({
    subjectId: locum.uniqueUserId,
    detail: { actingForId: nurse.uniqueUserId },
  });

  await site.call(policies.saveRule, {
    name: 'Not her',
    applicationIds: [applicationId],
    exceptUserIds: [locum.uniqueUserId],
    action: 'deny',
  });
  const again = await site.arrive();
  await again.signIn(locum);
  await expectRefusal(again.ask({ actingFor: nurse.uniqueUserId }), 'policyDenied');
  await asNurse(delegations.delete, { uniqueDelegationList: [delegationId] });
  expect(await party.isActive(tokens)).toBe(false);
});
