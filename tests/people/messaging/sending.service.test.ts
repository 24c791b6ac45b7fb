import { expect, test } from 'vitest';
import { messaging } from '#contract/people/messaging';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { dashboard } from '#contract/support/dashboard';
import { deliverMessages, dropOldMessages, forgetMessagesTo } from '#service/people/messaging';
import { claimLastsMs } from '#internal/service/people/messaging/deliver.ts';
import { runTask } from '#service/platform/core';
import { exportFile } from '#tests/rigs/files.ts';
import { signingSecret, startHttp } from '#tests/rigs/mail.ts';
import { until } from '#tests/rigs/programs.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  outcomes,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { closing, code, email, link, mobile, withOutbox } from './outbox.ts';

const rig = useService();

const storedRows = ({ caller }) =>
  rig.runtime.read(caller).db.selectFrom('messages').selectAll().execute();

async function answeringWith(company, answer, channel = 'sms') {
  const { url } = await closing(startHttp(answer));
  await company.use(channel, { kind: 'webhook', url }, signingSecret);
}

test('a code goes by mail, text and call, and is then in no row, report, export or log', async () => {
  const company = await withOutbox(rig);
  for (const channel of ['email', 'sms', 'call']) await company.send({ channel });

  expect(await company.mail.next(email)).toMatchObject({
    code,
    subject: 'Your Harbour General sign-in code',
    headers: { from: 'Harbour General <lanyard@harbour.example>' },
  });
  expect(await company.mail.next(mobile, /^048291 is/)).toMatchObject({ channel: 'sms' });
  expect(await company.mail.next(mobile, /0, 4, 8, 2, 9, 1/)).toMatchObject({ channel: 'call' });

  await until(async () => (await company.report({ state: 'sent' })).length === 3, 'all three');
  expect((await storedRows(company)).map((row) => row.sealedContent)).toEqual([null, null, null]);
  const exported = String(await exportFile(company.call, messaging.report, 'csv'));
  expect(exported).toMatch(/Zoë Okafor,email,zoe@harbour.example,code,sent,1,/);
  expect(JSON.stringify([await company.report(), await company.log(), exported])).not.toContain(
    code,
  );
});

test('a message leaves only if its transaction commits', async () => {
  const company = await withOutbox(rig);
  const undone = company.write(async (context) => {
    await company.store(context);
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  expect(await company.report()).toEqual([]);
});

test('it is refused with no provider, no address or a bad address', async () => {
  const company = await withOutbox(rig, ['email', 'sms']);
  const { uniqueUserId: userId } = await company.addPerson();
  await expectRefusal(company.send({ channel: 'call' }), 'noCallProvider');
  await expectRefusal(company.send({ userId }), 'noMailAddress');
  await expectRefusal(company.send({ userId, channel: 'sms' }), 'noMobileNumber');
  await expectRefusal(company.send({ to: 'a@x.example, b@x.example' }), 'invalidInput');

  const values = { link, minutes: 10 };
  await company.send({ userId, channel: 'sms', to: '312 555 0199', template: 'enrolment', values });
  expect((await company.mail.next('+13125550199')).text).toMatch(/^Set up this phone.*Hs2LpA$/);
});

test('a person cannot be flooded, and a run of links holds back no code', async () => {
  const company = await withOutbox(rig);
  const reset = { channel: 'sms', template: 'resetPassword', values: { link, minutes: 30 } };
  const results = await outcomes(Array.from({ length: 20 }, () => company.send(reset)));
  expect(results).toEqual([...Array(15).fill('ok'), ...Array(5).fill('tooManyMessages')]);
  expect((await failure(company.send(reset))).message).toContain('in 15 min');
  await company.send();
  await company.pass(15 * minute);
  await company.send(reset);
});

test('a company cannot be flooded either', async () => {
  const company = await withOutbox(rig);
  await company.send({ channel: 'call' });
  await company.newest();
  const [stored] = await storedRows(company);
  const row = { ...stored, position: undefined, companyId: undefined };
  const copies = Array.from({ length: 499 }, (_, n) => ({ ...row, id: row.id + n, userId: null }));
  await company.write(({ db }) => db.insertInto('messages').values(copies).execute());

  await expectRefusal(company.send({ channel: 'call' }), 'tooManyCompanyMessages');
  await company.send({ channel: 'sms' });
});

test('a passing failure is tried again after longer and longer rests, sealed meanwhile', async () => {
  const company = await withOutbox(rig, []);
  const ids = [];
  await answeringWith(company, ({ headers }) => [
    ids.push(headers['lanyard-message-id']) < 3 ? 503 : 200,
  ]);
  await company.send({ channel: 'sms' });

  for (const seconds of [5, 15]) {
    const nextTryAt = new Date(rig.clock.now + seconds * 1000).toISOString();
    expect(await company.newest((sent) => sent.nextTryAt === nextTryAt)).toMatchObject({
      state: 'waiting',
      reason: 'The webhook answered HTTP 503.',
    });
    expect(JSON.stringify(await storedRows(company))).not.toContain(code);
    await company.pass(seconds * 1000);
  }
  expect(await company.newest()).toMatchObject({ state: 'sent', tries: 3, reason: null });
  expect(new Set(ids).size).toBe(1);
});

test('a provider that stays down is tried for most of a day, and then given up', async () => {
  const company = await withOutbox(rig, []);
  await answeringWith(company, () => [503]);
  const sentAt = rig.clock.now;
  await company.send({ channel: 'sms' });

  const isResting = ({ nextTryAt, tries }, tried) =>
    tries === tried && nextTryAt && Date.parse(nextTryAt) !== rig.clock.now + claimLastsMs;
  for (let tried = 1; tried < 12; tried += 1) {
    const { nextTryAt } = await company.newest((sent) => isResting(sent, tried));
    await company.pass(Date.parse(nextTryAt) - rig.clock.now);
  }
  expect(await company.newest()).toMatchObject({ state: 'failed', tries: 12 });
  expect((rig.clock.now - sentAt) / day).toBeCloseTo(0.93);
});

test('a permanent failure is given up at once, logged, and needs attention for a day', async () => {
  const company = await withOutbox(rig, []);
  await answeringWith(company, (_, body) => [400, { message: body }]);
  await company.send({ channel: 'sms' });

  const reason = 'The webhook answered HTTP 400.';
  expect(await company.newest()).toMatchObject({ state: 'failed', tries: 1, reason });
  expect(await storedRows(company)).toMatchObject([{ sealedContent: null }]);
  expect(await company.log({ event: 'messageUndelivered' })).toMatchObject([
    { subjectId: company.person.uniqueUserId, detail: { problem: reason } },
  ]);
  const attention = async () => JSON.stringify(await company.call(dashboard.attention));
  expect(await attention()).toContain('undelivered');
  await company.pass(day);
  expect(await attention()).not.toContain('undelivered');
});

test('nothing is sent once it is of no use, or once its provider has gone', async () => {
  const company = await withOutbox(rig, []);
  let requests = 0;
  await answeringWith(company, () => [(requests += 1) && 500]);
  await company.send({ channel: 'sms', usefulUntil: rig.clock.now + minute });
  await company.newest(({ reason }) => reason);
  await company.pass(2 * minute);
  expect([(await company.newest()).state, requests]).toEqual(['failed', 1]);

  await company.send({ channel: 'sms' });
  await company.newest(({ reason }) => reason);
  await company.session(messaging.removeProvider, { channel: 'sms' });
  await company.pass(minute);
  expect((await company.newest()).reason).toMatch(/provider was removed/);
});

test('workers that race send each message once, and a provider that hangs delays no other', async () => {
  const company = await withOutbox(rig);
  const hanging = Promise.withResolvers();
  await answeringWith(company, () => hanging.promise, 'call');
  const notice = { template: 'factorAdded', values: { factor: 'pin' } };
  await company.write(async (context) => {
    for (let n = 0; n < 14; n += 1) await company.store(context, { channel: 'call', ...notice });
    for (let n = 0; n < 14; n += 1)
      await company.store(context, { channel: 'sms', values: { code: `1000${n}`, minutes: 5 } });
  });
  const rivals = [1, 2].map(() => deliverMessages(rig.runtime, new AbortController().signal));

  await until(async () => (await company.report({ state: 'sent' })).length === 14, 'the texts');
  hanging.resolve([200]);
  await Promise.all(rivals);
  const texts = company.mail.received.map(({ text }) => text);
  expect([texts.length, new Set(texts).size]).toEqual([14, 14]);
});

test('a person is told of a change by mail, or else by text, in their language', async () => {
  const company = await withOutbox(rig);
  const { person, mail } = company;
  await company.setSecrets(person, { pin });
  expect((await mail.next(email)).text).toContain('set up or changed on your account: PIN.');
  const { uniqueUserId } = person;
  await company.call(factors.remove, { uniqueUserId, factor: 'pin', verification });
  expect((await mail.next(email)).text).toContain('removed from your account: PIN.');

  const other = await company.addPerson({ mobile: '+13125550177' });
  await company.write(({ db }) =>
    db.updateTable('users').set({ language: 'es' }).where('id', '=', other.uniqueUserId).execute(),
  );
  await company.enrol(other, '1EA68671');
  expect((await mail.next('+13125550177')).text).toContain('Harbour General: Credencial.');
});

test('a change stands when nobody can be told, and a leaver is not told', async () => {
  const company = await withOutbox(rig, ['email']);
  const unreachable = await company.addPerson({ mobile: '+13125550177', secrets: { pin } });
  expect(
    await company.log({ event: 'factorSet', subjectId: unreachable.uniqueUserId }),
  ).toHaveLength(1);
  await company.enrol(company.person, '1EA68671');
  await company.call(users.offboard, selected(company.person));
  expect(await company.report()).toMatchObject([{ kind: 'factorAdded', to: email }]);
});

test("the report searches and filters one company's messages, and forgets in time", async () => {
  const [company, other] = [await withOutbox(rig), await withOutbox(rig, [])];
  await company.send();
  await company.pass(minute);
  const startDate = new Date(rig.clock.now).toISOString();
  await company.send({ channel: 'sms', template: 'resetPin', values: { link, minutes: 30 } });
  await company.test('call');

  const kinds = async (filter) => (await company.report(filter)).map(({ kind }) => kind);
  expect(await kinds({ search: 'zoe okafor' })).toEqual(['resetPin', 'code']);
  expect(await kinds({ search: '(312) 555-0142' })).toEqual(['test', 'resetPin']);
  expect(await kinds({ channel: 'email' })).toEqual(['code']);
  expect(await kinds({ startDate, pageSize: 1, page: 2 })).toEqual(['resetPin']);
  expect(await kinds({ state: 'failed' })).toEqual([]);
  expect([await other.report(), await other.report({ search: 'zoe' })]).toEqual([[], []]);

  await company.write((context) => forgetMessagesTo(context, { id: company.person.uniqueUserId }));
  expect(await kinds()).toEqual(['test']);
  await company.pass(91 * day);
  await runTask(rig.runtime, company.caller.companyId, dropOldMessages);
  expect(await kinds()).toEqual([]);
});
