import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { roleIds } from '#contract/people/roles';
import { eventsPath } from '#contract/platform/core';
import { useService } from '#tests/rigs/service.ts';

const rig = useService();

async function listen(token) {
  const request = get(rig.url + eventsPath, { headers: { authorization: `Bearer ${token}` } });
  onTestFinished(() => request.destroy());
  const [response] = await once(request, 'response');
  return response.on('error', () => undefined);
}

const news = (response, topic) =>
  new Promise((heard) => response.on('data', (text) => String(text).includes(topic) && heard()));

// With a turn for each stream, the last of these would hear after the test has timed out.
test('hundreds of streams that nobody reads hold up no other', { timeout: 15_000 }, async () => {
  const [noisy, quiet] = [await rig.newCompany(), await rig.newCompany()];
  const [session, key] = [
    (await noisy.tokensOf('owner')).accessToken,
    await noisy.keyFor(roleIds.owner),
  ];
  for (let opened = 0; opened < 300; opened += 1) await Promise.all([listen(session), listen(key)]);
  const others = [
    await listen((await noisy.tokensOf('owner')).accessToken),
    await listen(await quiet.keyFor(roleIds.owner)),
  ];
  const heard = Promise.all(others.map((response) => news(response, '"users"')));
  for (const company of [noisy, quiet]) await company.addPerson();
  expect(await heard).toHaveLength(2);
});
