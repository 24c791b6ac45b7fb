import { expect, test } from 'vitest';
import { fillTemplate, messaging, wordingProblems } from '#contract/people/messaging';
import { languages } from '#contract/platform/core';
import { fc } from '#tests/rigs/seeded.ts';
import { failure, useService } from '#tests/rigs/service.ts';
import { code, email, withOutbox } from './outbox.ts';

const rig = useService();

const wording = { language: 'en', template: 'code', subject: 'For {{name}}', body: '{{ code }}!' };

test('the standard wording of every language passes its own checks', async () => {
  const { call } = await rig.newCompany();
  for (const language of languages) {
    const { rows } = await call(messaging.templates, { language });
    expect(rows.map((row) => wordingProblems(row.template, row))).toEqual(Array(10).fill({}));
  }
});

test("a company's wording is used for its language alone, logged, and reset", async () => {
  const [company, other] = [await withOutbox(rig), await rig.newCompany()];
  await company.call(messaging.saveTemplate, wording);
  await company.call(messaging.saveTemplate, { ...wording, language: 'es', body: '¡{{code}}!' });
  await company.send();
  expect(await company.mail.next(email)).toMatchObject({
    subject: 'For Zoë Okafor',
    text: `${code}!`,
  });
  expect((await company.log({ event: 'templateChanged' }))[0].changes.body.after).toBe(
    '¡{{code}}!',
  );

  await company.call(messaging.resetTemplates, { language: 'en' });
  const isCustom = async ({ call }, language) =>
    (await call(messaging.templates, { language })).rows.some((row) => row.isCustom);
  expect([
    await isCustom(company, 'en'),
    await isCustom(company, 'es'),
    await isCustom(other, 'es'),
  ]).toEqual([false, true, false]);
});

test('wording that would send a useless mail is refused, with the cause', async () => {
  const { call } = await rig.newCompany();
  for (const [change, problem] of [
    [{ body: 'No code here' }, 'body: The text must hold {{code}}.'],
    [{ body: '{{code}} {{link}}' }, 'body: This mail has no {{link}}.'],
    [{ subject: '{{name}' }, 'subject: A placeholder is one word'],
    [{ subject: 'One\r\nBcc: x@y.example' }, 'subject: This cannot hold line breaks'],
  ]) {
    const { message } = await failure(call(messaging.saveTemplate, { ...wording, ...change }));
    expect(message).toContain(problem);
  }
});

test("people's text stays text, in the body and in the headers", async () => {
  const company = await withOutbox(rig);
  const firstName = '{{code}} $& <b> "x", =?utf-8?';
  const person = await company.addPerson({ firstName, email: "o'brien@harbour.example" });
  await company.call(messaging.saveTemplate, { ...wording, body: '{{name}}\n.\n{{code}}' });
  await company.send({ userId: person.uniqueUserId });
  expect(await company.mail.next(person.email)).toMatchObject({
    subject: `For ${firstName} Okafor`,
    text: `${firstName} Okafor\n.\n${code}`,
    headers: { 'content-type': 'text/plain; charset=utf-8' },
  });
  fc.assert(fc.property(fc.string(), (name) => fillTemplate('{{name}}', { name, code }) === name));
});
