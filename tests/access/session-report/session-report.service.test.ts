import { expect, test } from 'vitest';
import { sessionReport } from '#contract/access/session-report';
import { roleIds } from '#contract/people/roles';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { withOidc } from '#tests/access/sso/oidc-rig.ts';
import { newBrowser } from '#tests/access/sso/rig.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { expectRefusal, minute, password, useService } from '#tests/rigs/service.ts';

const rig = useService();

/** The owner at a console, and then a nurse at a console, in a browser and in an application. */
async function busyHospital() {
  const site = await withOidc(rig);
  rig.clock.now += minute;
  const atConsole = await site.signIn(site.nurse.userName);
  const browser = newBrowser(rig);
  const tokens = await site.signInToIt(browser);
  const kindsOf = async (filter) =>
    (await site.call(sessionReport.list, filter)).rows.map(({ kind }) => kind).sort();
  return { ...site, atConsole, browser, tokens, kindsOf };
}

test('the report lists live sessions of every kind, and narrows, pages and exports them', async () => {
  const { call, owner, nurse, applicationId, kindsOf, browser } = await busyHospital();
  await busyHospital();
  const nurses = ['application', 'browser', 'console'];
  expect(await kindsOf({ address: '127.0.0.1' })).toEqual([...nurses, 'console']);
  expect(await kindsOf({ search: 'OKAF zoe' })).toEqual(nurses);
  expect(await kindsOf({ uniqueUserId: nurse.uniqueUserId, kind: 'console' })).toEqual(['console']);
  expect(await kindsOf({ address: '10.0.0.1' })).toEqual([]);
  expect(await owner(sessionReport.list, { pageSize: 3, page: 2 })).toMatchObject({
    total: 4,
    rows: [{ userName: 'owner', isCurrent: true }],
  });
  expect((await call(sessionReport.list, { applicationId })).rows).toMatchObject([
    { application: 'Rota', fullName: 'Zoë Okafor', factors: ['password'] },
  ]);
  expect(String(await exportFile(call, sessionReport.list, 'csv', { applicationId }))).toContain(
    'application,Rota',
  );
  expect((await browser.call(selfService.sessions)).rows).toHaveLength(3);

  rig.clock.now += 31 * minute;
  expect(await kindsOf()).toEqual(['application']);
});

test('ending one stops its refresh token too, and leaves the others', async () => {
  const { call, nurse, atConsole, kindsOf, log } = await busyHospital();
  const [{ sessionId }] = (
    await call(sessionReport.list, { uniqueUserId: nurse.uniqueUserId, kind: 'console' })
  ).rows;
  await call(sessionReport.end, { sessionId });
  await expectRefusal(
    rig.anyone(sessions.refresh, { refreshToken: atConsole.refreshToken }),
    'unauthorized',
  );
  expect(await kindsOf({ search: 'zoe' })).toEqual(['application', 'browser']);
  expect(await log({ event: 'sessionsEnded' })).toMatchObject([{ subjectId: nurse.uniqueUserId }]);
  await expectRefusal(call(sessionReport.end, { sessionId }), 'sessionNotFound');
});

test("ending by a filter spares the caller's own, those above them, and other companies", async () => {
  const [site, other] = [await busyHospital(), await busyHospital()];
  const { userName } = await site.addPerson({ roleId: roleIds.helpDesk, secrets: { password } });
  const helpDesk = await site.session(userName);
  for (const empty of [{}, { search: ' ' }, { search: '@' }])
    await expectRefusal(helpDesk(sessionReport.endMatching, empty), 'invalidInput');
  const [{ sessionId }] = (await helpDesk(sessionReport.list, { search: 'owner' })).rows;
  await expectRefusal(helpDesk(sessionReport.end, { sessionId }), 'accountAboveYours');

  expect(await helpDesk(sessionReport.endMatching, { isEveryone: true })).toEqual({
    ended: 3,
    leftAbove: 1,
  });
  expect(await site.kindsOf()).toEqual(['console', 'console']);
  await expectRefusal(site.browser.call(sessions.operator), 'unauthorized');
  expect(await site.party.isActive(site.tokens)).toBe(false);
  expect(await other.kindsOf()).toHaveLength(4);
});
