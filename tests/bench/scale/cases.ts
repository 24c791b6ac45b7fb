// What is timed. A case has a name and `run`. One that `isWhole` goes through a whole list.
import { Client } from 'ldapts';
import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { ldapEndpoint } from '#contract/access/ldap-endpoint';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { tableExports } from '#contract/platform/exports';
import { jobs } from '#contract/platform/jobs';
import { devices } from '#contract/sync/devices';
import { scimPath } from '#contract/sync/scim';
import { freePort } from '#tests/rigs/programs.ts';
import { unique } from './furnish.ts';
import { readCases } from './reads.ts';

const named = (start, runs, more) =>
  Object.entries(runs).map(([name, run]) => ({ name: `${start} ${name}`, run, ...more }));

/** `prepare` makes what a write uses up, and is not timed. */
function writeCases({ call, largeGroup: { groupId }, known: { uniqueUserId } }) {
  const add = () => call(users.add, { userName: unique('new'), firstName: 'Ada' });
  const onNewcomer = (operation, input) => ({
    name: `write ${operation.name}`,
    prepare: add,
    run: (newcomer) => call(operation, input(newcomer.uniqueUserId)),
  });
  const badge = () => badgeFromHex(`04${randomBytes(6).toString('hex')}`);
  return [
    ...named('write', {
      'users.add': add,
      'users.edit': () => call(users.edit, { uniqueUserId, department: unique('Ward') }),
      'groups.add': () => call(groups.add, { groupName: unique('Group') }),
      'devices.add': () => call(devices.add, { deviceName: unique('PC') }),
    }),
    onNewcomer(badges.enrol, (id) => ({ uniqueUserId: id, ...badge(), sourceType: 'Reader' })),
    onNewcomer(groups.addMembers, (id) => ({ groupId, uniqueUserIdList: [id] })),
    onNewcomer(users.setLock, (id) => ({ uniqueUserIdList: [id], status: 2, reason: 'Asked' })),
    onNewcomer(users.setStatus, (id) => ({ uniqueUserIdList: [id], status: 0 })),
    onNewcomer(users.offboard, (id) => ({ uniqueUserIdList: [id] })),
    onNewcomer(users.delete, (id) => ({ uniqueUserIdList: [id] })),
  ];
}

function scimCases({ url, scimToken, person, group, largeGroup }) {
  async function send(route, method = 'GET', body) {
    const response = await fetch(`${url}${scimPath}/${route}`, {
      method,
      headers: { authorization: `Bearer ${scimToken}`, 'content-type': 'application/scim+json' },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text && JSON.parse(text);
  }
  const find = (kind, filter, more) => () =>
    send(`${kind}?${new URLSearchParams({ filter, ...more })}`);
  const bare = { excludedAttributes: 'members' };
  const enterprise = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';
  const add = () =>
    send('Users', 'POST', {
      schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'],
      userName: unique('scim'),
    });
  const patch = (route, operation) =>
    send(route, 'PATCH', {
      schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'],
      Operations: [operation],
    });
  const join = ({ id }) =>
    patch(`Groups/${largeGroup.groupId}`, { op: 'add', path: 'members', value: [{ value: id }] });
  return [
    ...named('SCIM', {
      'a page of users': () => send('Users'),
      'one user': () => send(`Users/${person.uniqueUserId}`),
      'user by name': find('Users', `userName eq "${person.userName}"`),
      'user by address': find('Users', `emails.value eq "${person.email}"`),
      'user by external id': find('Users', 'externalId eq "nobody"'),
      'user by employee number': find(
        'Users',
        `${enterprise}:employeeNumber eq "${person.employeeNumber}"`,
      ),
      'active users': find('Users', 'active eq true'),
      'inactive users': find('Users', 'active eq false'),
      'a page of groups': find('Groups', '', bare),
      'one group': () => send(`Groups/${group.groupId}`),
      'group by name': find('Groups', `displayName eq "${group.groupName}"`, bare),
      'groups of a member': find('Groups', `members.value eq "${person.uniqueUserId}"`, bare),
      'is a member': find(
        'Groups',
        `id eq "${largeGroup.groupId}" and members eq "${person.uniqueUserId}"`,
        bare,
      ),
      'add a user': add,
    }),
    ...named(
      'SCIM',
      {
        'deactivate a user': ({ id }) =>
          patch(`Users/${id}`, { op: 'replace', path: 'active', value: false }),
        'join a large group': join,
      },
      { prepare: add },
    ),
    ...named(
      'SCIM',
      {
        'a large group': () => send(`Groups/${largeGroup.groupId}`),
        'a filter with no index': find('Users', 'name.familyName co "zz"'),
      },
      { isWhole: true },
    ),
  ];
}

async function ldapCases({ call, ldap, person, group, largeGroup, closers }) {
  const port = await freePort();
  await call(ldapEndpoint.set, { isOn: true, port });
  const { listener, ...names } = await call(ldapEndpoint.values, {
    applicationId: ldap.applicationId,
  });
  const client = new Client({
    url: `ldaps://127.0.0.1:${port}`,
    tlsOptions: { ca: listener.certificate },
    autoRebind: true,
  });
  await client.bind(names.bindDn, ldap.applicationSecret);
  closers.push(() => client.unbind());
  const baseDn = `o=${ldap.applicationKey}`;
  const find = (filter, options) => async () => {
    const { searchEntries } = await client.search(baseDn, { filter, ...options });
    if (searchEntries.length === 0) throw new Error(`${filter} found nothing.`);
  };
  const bare = { attributes: ['cn'] };
  return [
    ...named('LDAP', {
      'person by uid': find(`(uid=${person.userName})`),
      'person by mail': find(`(&(objectClass=person)(mail=${person.email}))`),
      'person by employee number': find(`(employeeNumber=${person.employeeNumber})`),
      'person by entryUUID': find(`(entryUUID=${person.uniqueUserId})`),
      'group by cn': find(`(cn=${group.groupName})`),
      'groups of a member': find(`(member=uid=${person.userName},${names.peopleDn})`, bare),
      'people in a group': find(`(memberOf=cn=${group.groupName},${names.groupsDn})`, bare),
    }),
    ...named(
      'LDAP',
      {
        'a large group': find(`(cn=${largeGroup.groupName})`),
        'a filter with no index': find(`(mail=*${person.email})`),
        'every group': find('(objectClass=groupOfNames)', { ...bare, paged: { pageSize: 500 } }),
      },
      { isWhole: true },
    ),
  ];
}

/** The service names its exports when it refuses one that it does not have. */
async function exportCases({ call }, reads) {
  const { failure } = await call(tableExports.start, { list: '?', format: 'csv' }).catch(
    (error) => error,
  );
  const lists = new Set(JSON.stringify(failure).match(/\w+\.\w+/g));
  async function run(list, filter, format) {
    let job = await call(tableExports.start, { list, filter, format });
    for (; job.state === 'running'; await pause(10))
      job = await call(jobs.get, { jobId: job.jobId });
    if (job.failure && job.failure.error !== 'nothingToExport')
      throw new Error(job.failure.message);
  }
  const exported = reads.filter(({ name }) => lists.has(name));
  return [
    ...exported.map(({ name, input }) => ({
      name: `export ${name}`,
      run: () => run(name, input, 'csv'),
    })),
    { name: 'export users.list, as a workbook', run: () => run('users.list', {}, 'xlsx') },
  ].map((one) => ({ ...one, isWhole: true }));
}

/** Their answer is the whole list. */
const wholeReads = ['epcs.emrIds'];

export async function casesFor(hospital) {
  const reads = readCases(hospital);
  return [
    ...reads.map(({ name, operation, input }) => ({
      name,
      run: () => hospital.call(operation, input),
      isWhole: wholeReads.includes(name),
    })),
    ...writeCases(hospital),
    ...scimCases(hospital),
    ...(await ldapCases(hospital)),
    ...(await exportCases(hospital, reads)),
  ];
}
