// What each feature's access.ts says, tried against the service. tests/rigs/furnish.ts describes that file.
import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { roleIds } from '#contract/people/roles';
import { needsCredential, requestFor, z } from '#contract/platform/core';
import { addUser } from '#service/people/users';
import { features, furnishCompany } from '#tests/rigs/furnish.ts';
import { password, useService } from '#tests/rigs/service.ts';

const rig = useService();
const table = features.flatMap((feature) => feature.table);
const whoMayCall = Object.fromEntries(table);

/** In every name that belongs to the target, the company whose ids are tried. */
const mark = 'Nightingale';
const notFound = expect.stringMatching(/NotFound$|^flowExpired$/);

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

/** Calls as a company's owner, who signs in again after a call that can end their session. */
function ownerOf(company) {
  let token;
  return async (operation, input) => {
    token ??= (await company.tokensOf('owner')).accessToken;
    const answer = await send(operation, input, token);
    if (/^(sessions|selfService)\./.test(operation.name)) token = undefined;
    expect(answer.error).not.toBe('unauthorized');
    expect(JSON.stringify(answer)).not.toContain(mark);
    return answer;
  };
}

async function furnishAll() {
  const target = await rig.newCompany();
  const stranger = await rig.newCompany();
  const neighbour = await rig.newCompany();
  const host = await rig.newCompany({ runsInstallation: true });
  return {
    target,
    host,
    ofTarget: await furnishCompany(rig, target, { mark, isTarget: true }),
    ofNeighbour: await furnishCompany(rig, neighbour, { mark: 'Seacole' }),
    asStranger: ownerOf(stranger),
    asNeighbour: ownerOf(neighbour),
    byRole: await tokensByRole(host),
    refreshToken: (await host.signIn('owner')).refreshToken,
    logBefore: await target.log(),
  };
}

// Not in beforeAll, because a stand-in can start only inside a test.
let furnishing;
const furnished = () => (furnishing ??= furnishAll());

const recordsOf = ({ caller }) => rig.runtime.read(caller).db.selectFrom('auditRecords');
const countOf = async (records) =>
  Number((await records.select(({ fn }) => fn.countAll().as('all')).executeTakeFirst()).all);
const refusalsIn = (company) => countOf(recordsOf(company).where('event', '=', 'accessRefused'));

async function expectRolesOfTable(operation, input, { byRole, host }) {
  const refusalsBefore = await refusalsIn(host);
  // The undeclared field stops a call that is admitted before it changes anything.
  const answers = [...byRole].map(async ([roleId, token]) => {
    const { status, error } = await send(operation, { ...input, undeclared: true }, token);
    expect(status).toBeOneOf([200, 400, 403, 404]);
    return error === 'forbidden' ? [] : roleId;
  });
  const admitted = (await Promise.all(answers)).flat();
  expect(admitted.join(' ')).toBe(whoMayCall[operation.name]);
  expect((await refusalsIn(host)) - refusalsBefore).toBe(byRole.size - admitted.length);
}

/** The fields that take an id, at any depth, whether they are required or optional. */
function idFieldsOf({ input }, ids) {
  const { properties } = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return Object.keys(properties).filter(
    (field) => field in ids || JSON.stringify(properties[field]).includes('"format":"uuid"'),
  );
}

/** A required id of the target's would be refused first, so the other ids are the caller's own. */
async function expectEachIdRefused(operation, { ofTarget, ofNeighbour, asNeighbour }) {
  const theirs = ofTarget(operation);
  const { input, tries } = ofNeighbour(operation);
  for (const field of idFieldsOf(operation, theirs.ids)) {
    const id = theirs.input[field] ?? theirs.ids[field];
    expect.soft(id, `${field}, among the ids of an access.ts`).toBeDefined();
    const { with: more, gives } = tries?.[field] ?? {};
    const answer = await asNeighbour(operation, { ...input, ...more, [field]: id });
    const value = !answer.error && JSON.parse(answer.response_data);
    const isFilter = !operation.audit && value?.rows;
    expect
      .soft(answer.error ?? value, field)
      .toEqual(gives ?? (isFilter ? expect.objectContaining({ rows: [] }) : notFound));
  }
}

test('the table names each operation once, and nothing else', () => {
  const namesOf = (operations) => operations.map(({ name }) => name).sort();
  expect(table.map(([name]) => name).sort()).toEqual(namesOf(allOperations));
});

test.for(allOperations.filter((operation) => !needsCredential(operation)).map(({ name }) => name))(
  '%s needs no credential, as the table says',
  (name) => expect(whoMayCall[name]).toBe('needs no credential'),
);

test.for(allOperations.filter(needsCredential).map((operation) => [operation.name, operation]))(
  "%s refuses no token, gives nothing for another company's ids, and admits the roles of the table",
  async ([, operation]) => {
    const world = await furnished();
    const { input, requiresId } = world.ofTarget(operation);
    expect(operation.input.safeParse(input).error).toBeUndefined();
    const recordsBefore = await countOf(recordsOf(world.target));

    for (const token of [undefined, 'lyd_key_made-up', 'lyd_at_made-up', world.refreshToken])
      expect((await send(operation, input, token)).status).toBe(401);

    const { error } = await world.asStranger(operation, input);
    // What only the operator may do spans companies, and anyone else is simply refused.
    if (operation.access.permission === 'installation.manage') expect(error).toBe('forbidden');
    else {
      if (requiresId) expect(error).toEqual(notFound);
      await expectEachIdRefused(operation, world);
    }

    await expectRolesOfTable(operation, input, world);
    expect(await countOf(recordsOf(world.target))).toBe(recordsBefore);
  },
);

test("none of that reached the other company's log", async () => {
  const { target, logBefore } = await furnished();
  expect(await target.log()).toEqual(logBefore);
});
