import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { roleIds, roles } from '#contract/people/roles';
import { branding } from '#contract/platform/branding';
import { needsCredential, requestFor } from '#contract/platform/core';
import { tableExports } from '#contract/platform/exports';
import { factors } from '#contract/sign-in/factors';
import { addUser } from '#service/people/users';
import { finished, uploadFile } from '#tests/rigs/files.ts';
import { password, pin, useService, verification } from '#tests/rigs/service.ts';
import * as accounts from './areas/accounts.ts';
import * as applications from './areas/applications.ts';
import * as backups from './areas/backups.ts';
import * as billing from './areas/billing.ts';
import * as biometrics from './areas/biometrics.ts';
import * as desk from './areas/desk.ts';
import * as devices from './areas/devices.ts';
import * as directories from './areas/directories.ts';
import * as epcs from './areas/epcs.ts';
import * as identityProviders from './areas/identity-providers.ts';
import * as launcher from './areas/launcher.ts';
import * as messaging from './areas/messaging.ts';
import * as operations from './areas/operations.ts';
import * as policies from './areas/policies.ts';
import * as scim from './areas/scim.ts';
import * as signIn from './areas/sign-in.ts';
import * as tokens from './areas/tokens.ts';

// Each area says who may call its operations, written out and not derived from the contract, so
// that a change to either side shows: 1 owner, 2 administrator, 3 application manager, 4 user
// manager, 5 help desk, 6 read-only, 7 user, 8 EPCS enroller, 9 EPCS physician, 10 super
// administrator. Its `furnish` gives `ids` of the company's own things, `others` for the remaining
// inputs, and `exceptions` by operation.
const areas = [
  desk,
  signIn,
  accounts,
  messaging,
  tokens,
  applications,
  policies,
  launcher,
  biometrics,
  epcs,
  billing,
  directories,
  devices,
  scim,
  identityProviders,
  backups,
  operations,
];

const rig = useService();

/** In every name that belongs to the company whose ids are tried. */
const mark = 'Nightingale';
const uid = '1EA68671';
const layout = {
  name: mark,
  length: 26,
  facilityStart: 1,
  facilityBits: 8,
  cardStart: 9,
  cardBits: 16,
  hasParity: true,
};

/** One of everything, and a value for every input that an operation must have. */
async function furnish(company) {
  const { call } = company;
  const named = { userName: mark.toLowerCase(), lastName: mark, secrets: { password }, uid };
  const { uniqueUserId, badge } = await company.addPerson(named);
  const uniqueUserIdList = [uniqueUserId];
  const { groupId } = await call(groups.add, { groupName: mark, uniqueUserIdList });
  // Roles are numbered in each company, and the other one will add a first of its own.
  await call(roles.add, { roleName: 'First', permissions: ['users.view'] });
  const { roleId } = await call(roles.add, { roleName: mark, permissions: ['users.view'] });
  await (
    await company.session()
  )(apiKeys.create, { name: mark, roleId: roleIds.readOnly });
  const { keyId } = (await call(apiKeys.list)).rows.find(({ name }) => name === mark);
  await call(branding.save, { displayMessage: mark });
  await call(badges.saveLayouts, { rows: [layout] });
  const { jobId, report } = await finished(
    call,
    await call(tableExports.start, { list: 'users.list', format: 'csv' }),
  );
  const { flowId } = await call(factors.startEnrolment, {
    uniqueUserId,
    factors: ['pin'],
    verification,
  });
  const { stationId } = await company.newStation();
  const fileId = await uploadFile(call, `username\n${mark}`);
  const added = [];
  for (const area of areas)
    added.push(await area.furnish?.(company, { mark, uniqueUserId, groupId, rig }));
  // Far enough on that the other company's own log has no record of this number.
  const padding = Array.from({ length: 100 }, () => ({ event: 'accessRefused' }));
  await rig.runtime.transact(company.caller, undefined, async ({ audit }) =>
    padding.forEach(audit),
  );
  const [{ sequence }] = await company.log();

  const ids = {
    ...{
      uniqueUserId,
      uniqueUserIdList,
      groupId,
      roleId,
      keyId,
      jobId,
      fileId,
      flowId,
      stationId,
      sequence,
    },
    ...{
      groupIds: [groupId],
      roleIds: [roleId],
      badgeId: badge.badgeId,
      badgeIds: [badge.badgeId],
    },
  };
  const others = {
    ...badgeFromHex(uid),
    ...{
      userName: 'newcomer',
      firstName: 'New',
      groupName: 'New',
      roleName: 'New',
      name: 'New',
      status: 0,
    },
    ...{
      permissions: ['users.view'],
      factors: ['pin'],
      factor: 'pin',
      answers: { pin },
      answer: pin,
    },
    ...{ languages: ['en'], defaultLanguage: 'en', language: 'en', sourceType: 'Reader', rows: [] },
    ...{ currentPassword: 'Not it', newPassword: `${password}!`, uniqueNotificationId: 1 },
    ...{ list: 'users.list', format: 'csv', fileName: 'a.csv', size: 0, content: '' },
  };
  const exceptions = {
    'jobs.download': { fileId: report.file.fileId },
    'stations.setStatus': { status: 'blocked' },
    'audit.list': { subjectId: uniqueUserId },
    'factors.resetPassword': { verification },
  };
  for (const part of added) {
    Object.assign(ids, part?.ids);
    Object.assign(others, part?.others);
    Object.assign(exceptions, part?.exceptions);
  }
  return (operation) => {
    const { shape } = operation.input;
    const needed = Object.keys(shape).filter((name) => !shape[name].safeParse(undefined).success);
    const values = Object.fromEntries(needed.map((name) => [name, ids[name] ?? others[name]]));
    const input = { ...values, ...exceptions[operation.name] };
    expect([operation.name, operation.input.safeParse(input).error]).toEqual([
      operation.name,
      undefined,
    ]);
    return { input, namesTheirs: needed.some((name) => name in ids) };
  };
}

async function tokensByRole(company) {
  const byRole = new Map();
  for (const roleId of Object.values(roleIds)) {
    const fields = { userName: `role${roleId}`, firstName: 'Role', roleId };
    const { id } = await rig.runtime.write(company.caller, 'userAdded', (context) =>
      addUser(context, fields),
    );
    await company.setSecrets({ uniqueUserId: id }, { password });
    byRole.set(roleId, (await company.signIn(fields.userName)).accessToken);
  }
  return byRole;
}

async function send(operation, input, token) {
  const { method, path, body } = requestFor(operation, input);
  const headers = {
    'content-type': 'application/json',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetch(rig.url + path, { method, body, headers });
  return { status: response.status, ...(await response.json()) };
}

test(
  "every operation refuses no token, gives nothing for another company's ids, and admits the roles of the table",
  { timeout: 300_000 },
  async () => {
    const [theirs, intruder, ours] = [
      await rig.newCompany(),
      await rig.newCompany(),
      await rig.newCompany({ runsInstallation: true }),
    ];
    const inputFor = await furnish(theirs);
    const byRole = await tokensByRole(ours);
    const [logBefore, { refreshToken }] = [await theirs.log(), await ours.signIn('owner')];
    const admitted = {};
    let intruderToken = (await intruder.signIn('owner')).accessToken;

    for (const operation of allOperations) {
      const { name } = operation;
      admitted[name] = 'needs no credential';
      if (!needsCredential(operation)) continue;
      const { input, namesTheirs } = inputFor(operation);

      for (const token of [undefined, 'lyd_key_made-up', 'lyd_at_made-up', refreshToken])
        expect([name, (await send(operation, input, token)).status]).toEqual([name, 401]);

      const answer = await send(operation, input, intruderToken);
      expect([name, answer.error]).not.toEqual([name, 'unauthorized']);
      // These can end the session that makes them.
      if (/^(sessions|selfService)\./.test(name))
        intruderToken = (await intruder.signIn('owner')).accessToken;
      expect([name, JSON.stringify(answer)]).toEqual([name, expect.not.stringContaining(mark)]);
      // What only the operator may do spans companies, and anyone else is simply refused.
      if (operation.access.permission === 'installation.manage')
        expect([name, answer.error]).toEqual([name, 'forbidden']);
      else if (namesTheirs)
        expect([name, answer.error]).toEqual([
          name,
          expect.stringMatching(/NotFound$|^flowExpired$/),
        ]);

      // The undeclared field stops a call that is admitted before it changes anything.
      const roles = [...byRole].map(async ([roleId, token]) => {
        const { status, error } = await send(operation, { ...input, undeclared: true }, token);
        expect([name, status]).toEqual([name, expect.toBeOneOf([200, 400, 403, 404])]);
        return error === 'forbidden' ? [] : roleId;
      });
      admitted[name] = (await Promise.all(roles)).flat().join(' ');
    }

    const table = areas
      .flatMap(({ whoMayCall }) => Object.entries(whoMayCall))
      .flatMap(([who, names]) => names.split(/\s+/).map((name) => [name, who]));
    expect(admitted).toEqual(Object.fromEntries(table));
    expect(await theirs.log()).toEqual(logBefore);
    const records = rig.runtime.read(ours.caller).db.selectFrom('auditRecords').select('sequence');
    const refusals = await records.where('event', '=', 'accessRefused').execute();
    expect(refusals).toHaveLength(
      table.reduce((sum, [, who]) => sum + (/^\d/.test(who) ? 10 - who.split(' ').length : 0), 0),
    );
  },
);
