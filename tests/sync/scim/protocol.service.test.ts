import { expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { scim } from '#contract/sync/scim';
import { lightClientFor } from '#tests/rigs/command.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { expectRefusal, selected, useService } from '#tests/rigs/service.ts';
import { enterprise, idsOf, newClient, person, scimClient, scimError } from './rig.ts';

const rig = useService();

test('a user is created, read, patched as Entra does it, replaced as Okta does it, and deleted', async () => {
  const { company, send, get, patch } = await newClient(rig);
  const sent = person('zokafor', { title: 'Nurse', [enterprise]: { department: 'Ward 4' } });
  const { status, headers, body } = await send('POST', 'Users', {
    ...sent,
    password: 'Sent-by-Okta-1',
    roles: [{ value: '1' }],
  });
  const path = `Users/${body.id}`;
  expect([status, headers.get('location')]).toEqual([201, body.meta.location]);
  expect(headers.get('content-type')).toMatch(/^application\/scim\+json/);
  expect(body).toEqual({
    ...sent,
    schemas: [...sent.schemas, enterprise],
    id: body.id,
    meta: body.meta,
  });
  expect(await get(path)).toEqual(body);
  const stored = () => company.call(users.get, { uniqueUserId: body.id });
  expect(await stored()).toMatchObject({
    roleId: 7,
    department: 'Ward 4',
    source: { keepsPasswords: false },
  });

  const patched = await patch(
    path,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'zoe@harbour.example' },
    { op: 'Add', path: 'phoneNumbers[type eq "mobile"].value', value: '+1 312 555 0142' },
    { op: 'Add', path: 'manager', value: [{ $ref: 'x', value: company.ownerId }] },
    { op: 'Remove', path: 'title' },
    { op: 'Add', path: 'urn:ietf:params:scim:schemas:extension:Own:2.0:User:tag', value: 'x' },
    {
      op: 'replace',
      value: { 'name.familyName': 'Adeyemi', [`${enterprise}:employeeNumber`]: 'E7' },
    },
  );
  expect(patched.body[enterprise].manager).toEqual({ value: company.ownerId });
  expect(patched.body.title).toBeUndefined();
  expect(await stored()).toMatchObject({
    fullName: 'Zoë Adeyemi',
    email: 'zoe@harbour.example',
    mobile: '+13125550142',
    employeeNumber: 'E7',
  });

  const phoneNumbers = [{ type: 'mobile', value: 'ask the ward' }];
  expect(
    (await send('PUT', path, { ...sent, id: body.id, groups: [], phoneNumbers })).body,
  ).toMatchObject({ phoneNumbers });
  expect(await stored()).toMatchObject({ lastName: 'Okafor', mobile: null, employeeNumber: null });

  expect((await send('DELETE', path)).status).toBe(204);
  for (const method of ['GET', 'DELETE'])
    expect(await send(method, path)).toMatchObject(scimError(404));
  expect((await get('Users', { filter: 'userName eq "zokafor"' })).totalResults).toBe(0);
  expect((await stored()).status).toBe(0);
});

test('filters, pages and chosen attributes follow the standard', async () => {
  const { get, send, addUser, addGroup } = await newClient(rig);
  const home = { type: 'home', value: 'Ana@home.example' };
  const ana = await addUser('ana', { title: 'Nurse', emails: [...person('ana').emails, home] });
  const [ben, cy] = [
    await addUser('WARD\\ben', { emails: [] }),
    await addUser('cy', { active: false }),
  ];
  const group = await addGroup('Ward "4"', [ana]);
  for (const [endpoint, filter, ...expected] of [
    ['Users', 'USERNAME Eq "ANA"', ana],
    ['Users', 'userName eq "ward\\\\ben"', ben],
    ['Users', 'externalId eq "first-cy"', cy],
    ['Users', 'externalId eq "FIRST-cy"'],
    ['Users', 'emails[type eq "work"].value eq "ana@harbour.example"', ana],
    ['Users', 'emails[type eq "work"].value eq "ana@home.example"'],
    ['Users', 'emails eq "ana@home.example"', ana],
    ['Users', 'title pr or active eq false', ana, cy],
    ['Users', 'name.familyName sw "oka" and not (userName co "n")', cy],
    [
      'Users',
      `groups.value eq "${group.id}" and meta.lastModified gt "2031-03-04T09:30:00+01:00"`,
      ana,
    ],
    ['Groups', 'displayName eq "ward \\"4\\""', group],
    ['Groups', `id eq "${group.id}" and members eq "${ana.id}"`, group],
    ['Groups', `members[value eq "${ben.id}"]`],
  ])
    expect([filter, idsOf(...(await get(endpoint, { filter })).Resources)]).toEqual([
      filter,
      idsOf(...expected),
    ]);

  const pages = [
    await get('Users', { startIndex: -1, count: 3 }),
    await get('Users', { startIndex: 4, count: 3 }),
  ];
  expect(pages).toMatchObject([
    { totalResults: 4, startIndex: 1, itemsPerPage: 3 },
    { totalResults: 4, startIndex: 4, itemsPerPage: 1 },
  ]);
  expect(new Set(idsOf(...pages.flatMap((page) => page.Resources))).size).toBe(4);
  expect(await get('Users', { count: 0, filter: 'externalId pr' })).toMatchObject({
    totalResults: 3,
    Resources: [],
  });
  const search = { filter: 'title pr', attributes: ['name.givenName'] };
  expect((await send('POST', 'Users/.search', search)).body.Resources).toEqual([
    { schemas: ana.schemas, id: ana.id, name: { givenName: 'Zoë' } },
  ]);
  expect(Object.keys(await get(group.path, { excludedAttributes: 'members,id' }))).toEqual([
    'schemas',
    'id',
    'displayName',
    'meta',
  ]);
});

test('discovery says what is offered', async () => {
  const { get, send } = await newClient(rig);
  expect(await get('ServiceProviderConfig')).toMatchObject({
    patch: { supported: true },
    bulk: { supported: false },
  });
  const types = (await get('ResourceTypes')).Resources;
  expect(types.map(({ endpoint }) => endpoint)).toEqual(['/Users', '/Groups']);
  expect((await get('Schemas')).totalResults).toBe(3);
  expect((await get(`Schemas/${types[0].schema}`)).attributes[0]).toMatchObject({
    name: 'userName',
    required: true,
  });
  expect(await send('POST', 'Bulk', {})).toMatchObject(scimError(501));
  expect(await send('DELETE', 'Schemas')).toMatchObject(scimError(405));
  expect(await send('GET', 'Devices')).toMatchObject(scimError(404));
});

test('bad input gets the error that the standard names, and nothing is half applied', async () => {
  const { get, send, patch, addUser, addGroup } = await newClient(rig);
  const [{ path }, group] = [await addUser('ana'), await addGroup('Ward 4')];
  const before = await get(path);
  const after = (operation) =>
    patch(path, { op: 'replace', path: 'title', value: 'New' }, operation);
  for (const [answer, status, scimType] of [
    [send('POST', 'Users', person('ANA', { emails: [] })), 409, 'uniqueness'],
    [send('POST', 'Users', person('other', { emails: before.emails })), 409, 'uniqueness'],
    [send('POST', 'Groups', { displayName: 'ward 4' }), 409, 'uniqueness'],
    [send('POST', 'Users', { title: 'No name' }), 400, 'invalidValue'],
    [send('POST', 'Users', person('long', { title: 'x'.repeat(1025) })), 400, 'invalidValue'],
    [send('POST', 'Users', person('many', { emails: Array(21).fill({}) })), 400, 'invalidValue'],
    [send('POST', 'Users', '{"userName":'), 400, 'invalidSyntax'],
    [send('POST', 'Users', '[]'), 400, 'invalidSyntax'],
    [send('POST', 'Users', person('big', { title: 'x'.repeat(2 ** 21) })), 413],
    [send('GET', 'Users?filter=userName eq "a" junk'), 400, 'invalidFilter'],
    [send('GET', 'Users?filter=shoeSize eq 4'), 400, 'invalidFilter'],
    [send('GET', 'Users?filter=userName eq "\\u0000"'), 400, 'invalidFilter'],
    [send('GET', 'Users?count=many'), 400, 'invalidValue'],
    [send('GET', 'Users/%00'), 400],
    [patch(path), 400, 'invalidSyntax'],
    [after({ op: 'move', path: 'title' }), 400, 'invalidSyntax'],
    [after({ op: 'replace', path: 'active', value: 'perhaps' }), 400, 'invalidValue'],
    [after({ op: 'replace', path: 'shoeSize', value: 4 }), 400, 'invalidPath'],
    [after({ op: 'replace', path: 'id', value: 'x' }), 400, 'mutability'],
    [after({ op: 'remove' }), 400, 'noTarget'],
    [after({ op: 'remove', path: 'userName' }), 400, 'invalidValue'],
    [after({ op: 'replace', path: 'userName', value: 'owner' }), 409, 'uniqueness'],
    [
      patch(group.path, {
        op: 'add',
        path: 'members',
        value: [{ value: before.id }, { value: 'nobody' }],
      }),
      400,
      'invalidValue',
    ],
  ])
    expect(await answer).toMatchObject(scimError(status, scimType));
  expect(await get(path)).toEqual(before);
  expect((await get(group.path)).members).toEqual([]);
  expect((await get('Users')).totalResults).toBe(2);
});

test('a token works at /scim/v2 only, for its own company only, and until it is revoked', async () => {
  const [ours, theirs] = [await newClient(rig), await newClient(rig)];
  const [user, group] = [await theirs.addUser('ana'), await theirs.addGroup('Ward 4')];
  for (const { path } of [user, group])
    for (const method of ['GET', 'PUT', 'DELETE'])
      expect(
        await ours.send(method, path, method === 'PUT' ? person('ana') : undefined),
      ).toMatchObject(scimError(404));
  expect((await ours.get('Users', { filter: 'externalId eq "first-ana"' })).totalResults).toBe(0);
  await expect(ours.addGroup('Mixed', [user])).rejects.toThrow('There is no user');
  await expectRefusal(lightClientFor(rig.url, ours.token)(users.list), 'credentialMissing');
  for (const token of [await ours.company.keyFor(1), 'lyd_scim_made-up'])
    expect(await scimClient(rig.url, token).send('GET', 'Users')).toMatchObject(scimError(401));

  const { call } = theirs.company;
  const edit = () => call(users.edit, { uniqueUserId: user.id, lastName: 'Edited' });
  await expectRefusal(edit(), 'fieldOwnedElsewhere');
  await call(scim.revokeToken, { scimTokenId: (await call(scim.endpoint)).tokens[0].tokenId });
  expect(await theirs.send('GET', 'Users')).toMatchObject(scimError(401));
  await edit();
  const next = await newClient(rig, theirs.company);
  expect(await next.get(user.path)).toMatchObject({
    externalId: 'first-ana',
    name: { familyName: 'Edited' },
  });
});

test('a token goes on working when its maker is offboarded', async () => {
  const company = await rig.newCompany();
  const maker = await company.addPerson({ roleId: 2, secrets: { password: 'Harbour-Lantern-42' } });
  const { key } = await (await company.session(maker.userName))(scim.createToken, { name: 'Okta' });
  const { send } = scimClient(rig.url, key);
  expect((await send('GET', 'Users')).status).toBe(200);
  await company.call(users.offboard, selected(maker));
  expect((await send('GET', 'Users')).status).toBe(200);
});

test('administrators see each request, and no secret', async () => {
  const { company, token, send, addUser } = await newClient(rig);
  const { path } = await addUser('ana', { password: 'Sent-by-Okta-1' });
  await send('PUT', path, person('owner', { password: 'Sent-by-Okta-1' }));
  await send('GET', `Users?access_token=${token}`);
  const subject = 'Zoë Okafor (ana)';
  expect((await company.call(scim.requests)).rows).toMatchObject([
    { party: 'Entra', action: 'GET /Users', status: 200 },
    {
      action: `PUT /${path}`,
      subject,
      status: 409,
      problem: 'Someone already has the user name owner.',
    },
    { action: 'POST /Users', subject, status: 201, problem: null },
  ]);
  expect((await company.call(scim.requests, { search: 'zoe', onlyFailures: true })).total).toBe(1);
  const log = await company.log();
  expect(log).toContainEqual(
    expect.objectContaining({ event: 'userAdded', actorKind: 'directory', actorName: 'Entra' }),
  );
  const file = String(await exportFile(company.call, scim.requests, 'csv'));
  expect(file).toContain(subject);
  const documents = await rig.runtime
    .read(company.caller)
    .db.selectFrom('scimUsers')
    .selectAll()
    .execute();
  expect(file + JSON.stringify([log, documents])).not.toMatch(/Sent-by-Okta|lyd_scim_/);
});
