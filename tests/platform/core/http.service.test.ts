import { request } from 'node:http';
import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { companies } from '#contract/platform/companies';
import { routeOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { compose } from '#service/compose';
import { clientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  outcomes,
  password,
  startService,
  useService,
} from '#tests/rigs/service.ts';

const rig = useService();

async function post(route, key, body, headers = {}) {
  const response = await fetch(rig.url + route, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json', ...headers },
  });
  return { status: response.status, ...(await response.json()) };
}

test('every declared operation has exactly one handler', () => {
  const names = (operations) => operations.map(({ name }) => name).sort();
  expect(names(compose(rig.runtime).handlers.map(({ operation }) => operation))).toEqual(
    names(allOperations),
  );
});

test('the four routes that scripts rely on add a person, enrol a badge and find its holder', async () => {
  const key = await (await rig.newCompany()).keyFor(1);
  const send = async (route, input) => {
    const answer = await post(route, key, JSON.stringify(input));
    expect(answer).toMatchObject({
      status: 200,
      response_code: 1,
      response_subcode: 0,
      response_text: 'Success',
    });
    return JSON.parse(answer.response_data);
  };
  const { uniqueUserId } = await send('/api/AddUser', {
    userName: 'mchen',
    firstName: 'Mei',
    lastName: 'Chen',
    email: 'mchen@hospital.example',
  });
  expect(await send('/API/getusers', { search: 'che', page: 1, pageSize: 5 })).toMatchObject({
    total: 1,
    rows: [{ uniqueUserId }],
  });
  expect((await send('/api/GetUserRFID', { identifier: 'HqaGcQ==' })).user).toBeNull();
  await send('/Identifier/EnrollIdentifier', {
    uniqueUserId,
    identifier: 'HqaGcQ==',
    sourceType: 'Reader',
  });
  expect((await send('/api/GetUserRFID', { identifier: 'HqaGcQ==' })).user.userName).toBe('mchen');
});

test('an answer holds only the declared fields', async () => {
  const person = await (await rig.newCompany()).addPerson();
  expect(person).not.toHaveProperty('searchText');
  expect(person).not.toHaveProperty('sortKey');
});

test('an API key cannot do what needs a person', async () => {
  await expectRefusal(
    (await rig.newCompany()).call(sessions.confirmIdentity, {
      factor: 'password',
      answer: password,
    }),
    'personNeeded',
  );
});

test.for([
  [
    'an undeclared field',
    '{"search":"a","companyId":"x"}',
    400,
    'invalidInput',
    /companyId: This call takes no such field/,
  ],
  ['a wrong type', '{"page":"two"}', 400, 'invalidInput', /page: Enter a whole number/],
  [
    'a number past its limit',
    '{"pageSize":5000}',
    400,
    'invalidInput',
    /pageSize: This can be at most 1000/,
  ],
  ['a NUL', '{"search":"a\\u0000"}', 400, 'invalidInput', /invisible characters/],
  ['a list', '[]', 400, 'invalidInput', /must be of type object/],
  ['broken JSON', '{"search":', 400, 'malformedRequest', /Send a JSON object/],
  [
    'a body past the limit',
    JSON.stringify({ search: 'a'.repeat(1_100_000) }),
    413,
    'requestTooLarge',
    /1 MB/,
  ],
])('%s is refused in an envelope that names the cause', async ([, body, status, error, text]) => {
  const answer = await post('/api/GetUsers', await (await rig.newCompany()).keyFor(1), body);
  expect(answer).toMatchObject({
    status,
    error,
    response_code: 0,
    response_text: expect.stringMatching(text),
  });
});

test('an unknown route and a console that is too old get envelopes too', async () => {
  expect(await post('/api/Nothing', 'x', '{}')).toMatchObject({
    status: 404,
    error: 'unknownRoute',
  });
  expect(await post('/api/GetUsers', 'x', '{}', { 'x-api-level': '0' })).toMatchObject({
    status: 426,
    error: 'consoleTooOld',
  });
});

test("a request under another site's name, or from its pages, is refused", async () => {
  const statusWith = (headers) =>
    new Promise((resolve) =>
      request(`${rig.url}/healthz`, { headers }, (response) =>
        resolve(response.resume().statusCode),
      ).end(),
    );
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ origin: rig.url })).toBe(200);
  expect(await statusWith({ host: 'rebound.example' })).toBe(403);
  expect(await statusWith({ origin: 'https://other.example' })).toBe(403);
});

test('the OpenAPI document describes every operation, and marks those that need no key', async () => {
  const { paths } = await (await fetch(`${rig.url}/openapi.json`)).json();
  for (const operation of allOperations) {
    const { method, path } = routeOf(operation);
    const { operationId, security } = paths[path.replace('?', '')][method.toLowerCase()];
    expect([operationId, security.length === 0]).toEqual([
      operation.name,
      operation.access.audience === 'anyone',
    ]);
  }
  expect(paths['/api/AddUser'].post.requestBody.content['application/json'].schema).toMatchObject({
    required: ['userName', 'firstName'],
    additionalProperties: false,
  });
  expect((await fetch(`${rig.url}/readyz`)).status).toBe(200);
});

test('calls with no credential are limited for each address', async () => {
  const limited = await startService({ openCallsPerMinute: 2 });
  expect(await outcomes([1, 2, 3].map(() => limited.anyone(companies.handshake)))).toEqual([
    'ok',
    'ok',
    'tooManyRequests',
  ]);
  await limited.close();
});

test("the event stream tells of the company's own changes, and ends with the session", async () => {
  const [company, other] = [await rig.newCompany(), await rig.newCompany()];
  const { accessToken } = await company.signIn('owner');
  const response = await fetch(`${rig.url}/api/Events`, {
    headers: { authorization: `Bearer ${accessToken}` },
  });
  const events = response.body.pipeThrough(new TextDecoderStream()).getReader();

  await other.addPerson({ uid: '1EA68671' });
  await company.addPerson();
  let heard = '';
  while (!heard.includes('data:')) heard += (await events.read()).value;
  expect(heard).toMatch(/data: \["audit",.*"users"/);

  await clientFor(rig.url, accessToken)(sessions.signOut);
  for (let next = await events.read(); !next.done; next = await events.read()) heard += next.value;
  expect(heard).not.toContain('badges');
  expect((await fetch(`${rig.url}/api/Events`)).status).toBe(401);
});
