import { expect, test } from 'vitest';
import { mailedLinks } from '#contract/methods/mailed-links';
import { groups } from '#contract/people/groups';
import { directories, syncStatus, usualMappings } from '#contract/sync/directories';
import { until } from '#tests/rigs/programs.ts';
import { expectRefusal, failure, selected, useService } from '#tests/rigs/service.ts';
import { connect, ended, nothingDone } from './rig.ts';
import { startGoogle, startGraph } from './stand-ins.ts';

const rig = useService();
const ten = (make) =>
  Array.from({ length: 10 }, (_, index) =>
    make(`id${index}`, `nurse${index}@harbour.example`, index),
  );
const tenantOfTen = () =>
  ten((id, name) => ({
    id,
    userPrincipalName: name,
    mail: name,
    givenName: 'Zoë',
    surname: id,
    accountEnabled: true,
    mobilePhone: null,
  }));

async function withEntra(tenantGroups) {
  const graph = await startGraph(tenantOfTen(), tenantGroups);
  return { graph, site: await connect(await rig.newCompany(), graph.connection, graph.secret) };
}

test('Entra is read page by page, and from then on by its changes alone', async () => {
  const { graph, site } = await withEntra([
    {
      id: 'g1',
      displayName: "St Mary's",
      members: ['id0', 'id1', 'id2', 'id3', 'id4', 'nested-group'],
    },
  ]);
  expect(
    await site.call(directories.test, { connection: graph.connection, secret: graph.secret }),
  ).toEqual({ hasPeople: true });
  await site.choose({ scopes: [await site.scope("St Mary's")] });
  expect((await site.sync()).counts.added).toBe(10);
  expect((await site.call(groups.list)).rows).toMatchObject([
    { groupName: "St Mary's", members: 5 },
  ]);
  await expectRefusal(
    site.call(mailedLinks.invite, selected(await site.named('nurse0@harbour.example'))),
    'nobodyToInvite',
  );

  graph.change('id0', { surname: 'Chen' });
  graph.change('id1', { accountEnabled: false });
  graph.change('id2', { '@removed': { reason: 'changed' } });
  const counts = { ...nothingDone, updated: 1, deactivated: 2 };
  expect((await site.sync({ dryRun: true })).counts).toEqual(counts);
  graph.requests.length = 0;
  expect((await site.sync()).counts).toEqual(counts);
  expect(graph.requests.filter((url) => url.includes('/delta'))).toEqual([
    '/v1.0/users/delta?$deltatoken=0',
  ]);
  expect(await site.named('nurse0@harbour.example')).toMatchObject({ fullName: 'Zoë Chen' });

  graph.change('id1', { accountEnabled: true });
  graph.faults.push({ at: /deltatoken/, status: 410 });
  expect((await site.sync()).counts).toEqual({ ...nothingDone, reactivated: 1 });
  await site.choose({ mapping: { ...usualMappings.entra, department: 'id' } });
  expect((await site.sync()).counts.updated).toBe(9);
  graph.change('id3', { surname: 'Berg' });
  expect((await site.syncPerson('nurse3@harbour.example')).lines).toMatchObject([
    { note: 'Last name' },
  ]);
});

test('throttling and a lapsed token are waited out, and each other failure has its status and removes nobody', async () => {
  const { graph, site } = await withEntra();
  const throttled = { at: /skiptoken/, status: 429, headers: { 'retry-after': '0' } };
  graph.faults.push(throttled, { ...throttled, status: 503 }, { at: /skiptoken/, status: 401 });
  expect(await site.sync()).toMatchObject({ status: syncStatus.synced, read: 10 });

  const lostConsent = {
    error: 'unauthorized_client',
    error_description: 'AADSTS700016: Application was not found in the directory.',
  };
  const cases = [
    [[{ at: /token/, status: 400, body: lostConsent }], syncStatus.reauthorize],
    [
      [
        {
          at: /delta/,
          status: 403,
          body: {
            error: { code: 'Authorization_RequestDenied', message: 'Insufficient privileges' },
          },
        },
      ],
      syncStatus.reauthorize,
    ],
    [
      [
        {
          at: /token/,
          status: 401,
          body: {
            error: 'invalid_client',
            error_description: 'AADSTS7000222: The keys are expired.',
          },
        },
      ],
      syncStatus.accessTokenError,
    ],
    [Array(6).fill({ ...throttled, at: /delta/ }), syncStatus.errorOccurred],
    [[{ at: /delta/, body: 'A proxy’s sign-in page' }], syncStatus.errorOccurred],
    // A link to another host would take the token there.
    [
      [
        {
          at: /delta/,
          body: { value: [], '@odata.nextLink': graph.url.replace('127.0.0.1', 'localhost') },
        },
      ],
      syncStatus.errorOccurred,
    ],
    // A list that ends early, as though it were whole.
    [
      [
        { at: /delta/, status: 410 },
        { at: /delta/, body: { value: tenantOfTen().slice(1), '@odata.deltaLink': graph.url } },
      ],
      syncStatus.partiallySynced,
    ],
  ];
  for (const [faults, status] of cases) {
    graph.faults.push(...faults);
    expect(await site.sync()).toMatchObject({
      status,
      counts: nothingDone,
      problem: expect.any(String),
    });
  }
  expect(await site.sync()).toMatchObject({
    status: syncStatus.synced,
    read: 10,
    counts: nothingDone,
  });
});

test('a run that is waiting on Retry-After shows as in progress, keeps others out, and can be cancelled', async () => {
  const { graph, site } = await withEntra();
  const { call, directoryId } = site;
  graph.faults.push({ at: /skiptoken/, status: 429, headers: { 'retry-after': '120' } });
  const run = await call(directories.syncEntra, { directoryId });
  expect(run.status).toBe(syncStatus.inQueue);
  await until(() => graph.faults.length === 0, 'the throttled page');
  expect((await call(directories.get, { directoryId })).running).toMatchObject({
    status: syncStatus.inProgress,
    done: 4,
  });
  await expectRefusal(site.sync(), 'syncRunning');
  await expectRefusal(call(directories.syncLdap, { directoryId }), 'directoryNotFound');
  await call(directories.cancel, { directoryId });
  expect(await ended(call, run)).toMatchObject({
    problem: 'It was cancelled.',
    counts: nothingDone,
  });
  expect(graph.requests.filter((url) => url.includes('skiptoken'))).toHaveLength(1);
});

test('Google gives its people by unit and by nested group, and lost delegation asks to reauthorize', async () => {
  const people = ten((id, primaryEmail, index) => ({
    ...{ id, primaryEmail, name: { givenName: 'Zoë', familyName: id }, suspended: false },
    orgUnitPath: ['/Wards', '/Wards/North', '/Wards annex'][Math.floor(index / 3)] ?? '/',
    phones: [
      { type: 'work', value: '+13125550100' },
      { type: 'mobile', value: '(312) 555-0111' },
    ],
    organizations: [{ department: 'Old' }, { department: 'Oncology', primary: true }],
  }));
  const google = await startGoogle(people, {
    units: [{ orgUnitId: 'id:1', orgUnitPath: '/Wards' }],
    groups: [{ id: 'g1', name: 'Pharmacy', members: ['id8'], derived: ['id9'] }],
  });
  const site = await connect(await rig.newCompany(), google.connection, google.secret);
  await site.choose({ takesEveryone: false, scopes: await site.find('') });
  const rateLimited = {
    error: { errors: [{ reason: 'userRateLimitExceeded' }], message: 'Slow down' },
  };
  google.faults.push({
    at: /pageToken/,
    status: 403,
    headers: { 'retry-after': '0' },
    body: rateLimited,
  });
  expect((await site.sync()).counts).toEqual({ ...nothingDone, added: 8 });
  expect(await site.named('nurse9@harbour.example')).toMatchObject({
    fullName: 'Zoë id9',
    mobile: '+13125550111',
    department: 'Oncology',
  });

  people[0].suspended = true;
  expect((await site.sync()).counts).toEqual({ ...nothingDone, deactivated: 1 });
  expect((await site.syncPerson('nurse6@harbour.example')).problem).toMatch(
    /none of the chosen groups/,
  );
  google.faults.push({ at: /token/, status: 401, body: { error: 'unauthorized_client' } });
  expect((await site.sync()).status).toBe(syncStatus.reauthorize);

  const trying = (change, secret) =>
    site.call(directories.test, { connection: { ...google.connection, ...change }, secret });
  await expectRefusal(
    trying({ adminEmail: 'other@harbour.example' }, google.secret),
    'directoryCredentials',
  );
  expect(Object.keys((await failure(trying({}, '{"type":"authorized_user"}'))).fields)).toEqual([
    'secret',
  ]);
});
