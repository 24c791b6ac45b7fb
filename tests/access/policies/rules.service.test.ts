import { expect, onTestFinished, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { userExtensions } from '#service/compose';
import { eraseLongDeleted } from '#service/people/users';
import { runTask } from '#service/platform/core';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { clientFor } from '#tests/rigs/command.ts';
import { exportFile } from '#tests/rigs/files.ts';
import {
  day,
  expectRefusal,
  failure,
  password,
  pin,
  selected,
  startService,
  useService,
} from '#tests/rigs/service.ts';
import { companyWithNurse } from './rig.ts';

const rig = useService();
const setUp = async () => companyWithNurse(await rig.newCompany());

test('the first rule that fits decides, an excepted person goes on to the next, and the log names the rule', async () => {
  const { call, nurse, nurses, rule, demanding, signIn, setSecrets, log } = await setUp();
  const attempt = () => signIn(nurse.userName);
  expect((await attempt()).state).toBe('signedIn');

  const { ruleId } = await rule('Suspended', nurses);
  await rule('PIN too', { ...nurses, ...(await demanding('With PIN', ['pin'])) });
  await expectRefusal(attempt(), 'policyDenied');
  expect((await log())[0]).toMatchObject({
    reason: 'policyDenied',
    detail: { decidedBy: 'Global policy: Suspended' },
  });
  expect((await signIn('owner')).state).toBe('signedIn');

  await rule('Suspended', { ruleId, ...nurses, exceptUserIds: [nurse.uniqueUserId] });
  await expectRefusal(attempt(), 'factorNotEnrolled');
  await rule('Suspended', { ruleId, ...nurses });
  await call(policies.moveRule, { ruleId, position: 2 });
  await setSecrets(nurse, { pin });
  const { flowId, challenges } = await attempt();
  expect(challenges).toMatchObject([{ factor: 'pin' }]);

  await call(policies.moveRule, { ruleId, position: 1 });
  await expectRefusal(
    rig.anyone(sessions.answer, { flowId, factor: 'pin', answer: pin }),
    'policyDenied',
  );
});

test('every condition of a rule must fit, and Try it says which did not', async () => {
  const company = await setUp();
  const { nurse, nurses, rule, network, trial, ownerId } = company;
  const { applicationId, verify } = await addApplication(rig, company);
  const wards = await network('Wards', { ranges: ['10.20.0.0/16'] });
  const vpn = await network('VPN', { ranges: ['2001:db8::/32'] });
  const colleague = await company.addPerson({
    userName: 'adiaz',
    firstName: 'Ana',
    lastName: 'Díaz',
  });
  await company.call(groups.addMembers, { groupId: nurses.groupIds[0], ...selected(colleague) });
  const { sentence } = await rule('Off site', {
    ...nurses,
    applicationIds: [applicationId],
    networkIds: [wards, vpn],
    isOutside: true,
    browsers: ['firefox', 'safari'],
    systems: ['windows'],
    exceptUserIds: [colleague.uniqueUserId],
  });
  expect(sentence).toBe(
    'When anyone in Nurses signs in to Charts from outside Wards and VPN with Firefox or Safari on Windows, deny it. This does not apply to Ana Díaz (adiaz).',
  );

  const fitting = { applicationId, address: '203.0.113.9', browser: 'firefox', system: 'windows' };
  expect(await trial(fitting)).toMatchObject({
    outcome: 'denied',
    rules: [{ misfit: null }],
    networks: [],
  });
  for (const [misfit, change] of Object.entries({
    group: { uniqueUserId: ownerId },
    application: { applicationId: null },
    network: { address: '2001:db8::17' },
    browser: { browser: 'edge' },
    system: { system: 'ios' },
    excepted: { uniqueUserId: colleague.uniqueUserId },
  }))
    expect((await trial({ ...fitting, ...change })).rules).toMatchObject([{ misfit }]);

  const enter = (place) => verify({ ...withPassword(nurse, password), ...place });
  await expectRefusal(enter({ address: '203.0.113.9' }), 'policyDenied');
  expect((await enter({ address: '10.20.4.17' })).state).toBe('verified');
  expect((await enter({ address: '203.0.113.9', userAgent: 'curl/8.0' })).state).toBe('verified');
});

test("an application's own policy is read first, and the global one after it", async () => {
  const company = await setUp();
  const { call, nurse, nurses, rule, network, signIn, trial } = company;
  const { applicationId, verify } = await addApplication(rig, company);
  const own = { applicationIds: [applicationId] };
  const { policyId } = await call(policies.save, { name: 'Clinical', ...own });
  await rule('Nurses', { ...nurses, ...(await company.demanding('Token', ['hardwareToken'])) });
  await rule('On the ward', {
    policyId,
    action: 'allow',
    networkIds: [await network('Wards', { addressTypes: ['private'] })],
  });

  expect((await verify(withPassword(nurse, password))).state).toBe('verified');
  await expectRefusal(
    verify({ ...withPassword(nurse, password), address: '203.0.113.9' }),
    'factorNotEnrolled',
  );
  await expectRefusal(signIn(nurse.userName), 'factorNotEnrolled');
  expect((await trial({ applicationId, address: '203.0.113.9' })).rules).toMatchObject([
    { policyName: 'Clinical', misfit: 'network' },
    { policyName: 'Global policy', misfit: null },
  ]);

  await expectRefusal(call(policies.save, { name: 'Second', ...own }), 'applicationHasPolicy');
  await expectRefusal(call(policies.save, { name: 'global policy' }), 'nameTaken');
  await expectRefusal(call(policies.delete, { policyId }), 'policyGoverns');
  await expectRefusal(call(applications.delete, { applicationId }), 'stillInUse');
  await call(policies.save, { policyId, name: 'Clinical' });
  await call(policies.delete, { policyId });
  expect((await call(policies.list)).rows).toEqual([
    { policyId: null, name: 'Global policy', applications: [], rules: 1 },
  ]);
});

test('Try it says which factors a person has, and what else would stop them', async () => {
  const company = await setUp();
  const { call, nurse, nurses, rule, demanding, trial, log } = company;
  await rule('Two', {
    ...nurses,
    ...(await demanding('Two', ['totp', 'pin'], ['password', 'push'])),
  });
  const before = await log();
  expect(await trial()).toMatchObject({
    outcome: 'mustEnrol',
    first: [{ factor: 'password', isHeld: true }],
    second: [
      { factor: 'totp', isHeld: false },
      { factor: 'pin', isHeld: false },
    ],
  });
  expect(await log()).toEqual(before);
  await company.setSecrets(nurse, { pin });
  expect((await trial()).outcome).toBe('allowed');

  const { applicationId } = await addApplication(rig, company, { isForEveryone: false });
  expect((await trial({ applicationId })).outcome).toBe('notAssigned');
  await call(applications.setStatus, { applicationId, status: 'inactive' });
  expect((await trial({ applicationId })).outcome).toBe('applicationInactive');
  await company.deactivate(nurse);
  expect((await trial()).outcome).toBe('accountInactive');
});

test('nothing that a rule names can be deleted from under it', async () => {
  const company = await setUp();
  const { call, nurses, rule, network, demanding } = company;
  const { applicationId } = await addApplication(rig, company);
  const networkId = await network('Wards', { ranges: ['10.0.0.0/8'] });
  const { action, workflowId } = await demanding('Two', ['totp']);
  const { ruleId } = await rule('Strict', {
    ...nurses,
    applicationIds: [applicationId],
    networkIds: [networkId],
    action,
    workflowId,
  });
  const deletions = [
    () => call(groups.delete, nurses),
    () => call(applications.delete, { applicationId }),
    () => call(policies.deleteNetwork, { networkId }),
    () => call(policies.deleteWorkflow, { workflowId }),
  ];
  for (const deletion of deletions)
    expect((await failure(deletion())).message).toContain(
      'used by the rule “Strict” (Global policy)',
    );
  await call(policies.deleteRule, { ruleId });
  for (const deletion of deletions) await deletion();
  expect([(await call(policies.networks)).rows, (await call(policies.workflows)).rows]).toEqual([
    [],
    [],
  ]);
});

test("bad input and another company's ids are refused by name, and change nothing", async () => {
  const [{ call, nurses, rule, network, demanding }, theirs] = [await setUp(), await setUp()];
  await rule('Taken', nurses);
  const fieldsOf = async (calling) => Object.keys((await failure(calling)).fields);
  expect(await fieldsOf(network('Empty', {}))).toEqual(['ranges']);
  expect(await fieldsOf(network('Slip', { ranges: ['10.0.0.0/8', '10.1.1.1/2'] }))).toEqual([
    'ranges',
  ]);
  expect(await fieldsOf(network('Abroad', { countries: ['FR'] }))).toEqual(['countries']);
  expect(await fieldsOf(demanding('None', [], []))).toEqual(['first']);
  expect(await fieldsOf(demanding('PIN', [], ['pin']))).toEqual(['first.0']);
  expect(await fieldsOf(demanding('Fallback', ['temporaryCode']))).toEqual(['second.0']);
  expect(await fieldsOf(demanding('One phone', ['visualPush'], ['push']))).toEqual(['second']);
  expect(await fieldsOf(rule('What', { action: 'demand' }))).toEqual(['workflowId']);
  expect(await fieldsOf(rule('Where', { isOutside: true }))).toEqual(['networkIds']);
  expect(await fieldsOf(rule('TAKEN', nurses))).toEqual(['name']);

  for (const [error, fields] of Object.entries({
    groupNotFound: theirs.nurses,
    userNotFound: { exceptUserIds: [theirs.ownerId] },
    networkNotFound: { networkIds: [await theirs.network('Theirs', { ranges: ['::1'] })] },
    workflowNotFound: await theirs.demanding('Theirs', []),
    applicationNotFound: { applicationIds: [(await addApplication(rig, theirs)).applicationId] },
    policyNotFound: { policyId: (await theirs.call(policies.save, { name: 'Theirs' })).policyId },
    ruleNotFound: { ruleId: (await theirs.rule('Theirs', theirs.nurses)).ruleId },
  }))
    await expectRefusal(rule('Foreign', fields), error);
  expect((await call(policies.rules)).rows).toMatchObject([{ name: 'Taken' }]);
});

test('the audit log has each change with before and after, and nothing for a save that changes nothing', async () => {
  const { call, nurse, nurses, rule, network, log, caller } = await setUp();
  const changes = async () => (await log())[0].changes;
  const networkId = await network('Wards', { ranges: ['10.0.0.0/8'] });
  await network('Wards', { networkId, ranges: ['10.0.0.0/8', '::1'] });
  expect(await changes()).toEqual({ ranges: { before: '10.0.0.0/8', after: '10.0.0.0/8, ::1' } });

  const { ruleId, sentence } = await rule('Nurses', nurses);
  const edit = { ruleId, ...nurses, action: 'allow' };
  await rule('Nurses', edit);
  await rule('Nurses', edit);
  const after = 'When anyone in Nurses signs in, allow it.';
  expect(await changes()).toEqual({ rule: { before: sentence, after } });
  expect(String(await exportFile(call, policies.rules, 'csv'))).toContain(`1,Nurses,"${after}"`);

  await rule('Nurses', { ...edit, exceptUserIds: [nurse.uniqueUserId] });
  await call(users.delete, selected(nurse));
  rig.clock.now += 31 * day;
  await runTask(rig.runtime, caller.companyId, eraseLongDeleted(userExtensions));
  expect((await call(policies.rules)).rows).toMatchObject([{ sentence: after }]);
  await call(policies.deleteRule, { ruleId });
  expect(await changes()).toMatchObject({ rule: { before: after, after: null } });
});

test('a forwarded address counts only from a trusted proxy', async () => {
  const { nurse, nurses, rule, network, companyHostName } = await setUp();
  await rule('Wards only', {
    ...nurses,
    networkIds: [await network('Wards', { ranges: ['10.20.0.0/16'] })],
    isOutside: true,
  });
  const { database, dataKey } = rig;
  const proxied = await startService({ database, dataKey, trustedProxies: ['127.0.0.1'] });
  onTestFinished(proxied.close);
  const signIn = ({ url }, forwarded) =>
    clientFor(url, undefined, () => ({ 'x-forwarded-for': forwarded }))(sessions.signIn, {
      companyHostName,
      userName: nurse.userName,
      password,
    });

  await expectRefusal(signIn(rig, '10.20.4.17'), 'policyDenied');
  expect((await signIn(proxied, '10.20.4.17')).state).toBe('signedIn');
  await expectRefusal(signIn(proxied, '10.20.4.17, 203.0.113.9'), 'policyDenied');
});
