// Every whole day is the company's own.
import { expect, test } from 'vitest';
import { signInLog } from '#contract/access/sign-in-log';
import { evidence } from '#contract/epcs';
import { audit } from '#contract/people/audit';
import { companies } from '#contract/platform/companies';
import { tableExports } from '#contract/platform/exports';
import { dashboard } from '#contract/support/dashboard';
import { newHospital } from '#tests/epcs/rig.ts';
import { pro, useBilling } from '#tests/hosting/billing/rig.ts';
import { finished } from '#tests/rigs/files.ts';
import { cards } from '#tests/rigs/gateway.ts';
import { expectRefusal, failure, outcomes } from '#tests/rigs/service.ts';

const desk = useBilling();
const { rig } = desk;
const pacific = { timeZone: 'America/Los_Angeles' };
const at = (time) => (rig.clock.now = Date.parse(time));

async function doctorUntil(expiry, options) {
  const site = await newHospital(rig, await rig.newCompany(options));
  const doctor = await site.addActive();
  await doctor.edit({ registrations: [{ ...doctor.registrations[0], expiry }] });
  return { site, doctor };
}

test('a registration holds until midnight where the company is', async () => {
  const { site, doctor } = await doctorUntil('2031-03-20', pacific);
  at('2031-03-20T23:59:00-07:00');
  await site.runScheduledTasks();
  expect((await site.check(doctor)).state).toBe('verified');
  at('2031-03-21T00:00:00-07:00');
  await expectRefusal(site.check(doctor), 'registrationExpired');
});

test('with no zone yet, it holds while the day lasts anywhere, and Needs attention asks', async () => {
  const { site, doctor } = await doctorUntil('2031-03-20');
  const kinds = async () => (await site.call(dashboard.attention)).rows.map(({ kind }) => kind);
  at('2031-03-20T23:30:00-11:00');
  await site.runScheduledTasks();
  expect((await site.check(doctor)).state).toBe('verified');
  expect(await kinds()).toContain('timeZone');

  const { fields } = await failure(site.call(companies.saveCompany, { timeZone: 'Mars/Olympus' }));
  expect(Object.keys(fields)).toEqual(['timeZone']);
  await site.call(companies.saveCompany, { timeZone: 'america/chicago' });
  expect((await site.call(companies.settings)).timeZone).toBe('America/Chicago');
  expect(await kinds()).not.toContain('timeZone');
  await expectRefusal(site.check(doctor), 'registrationExpired');
});

test('reports and the daily analysis count an evening in its own day', async () => {
  const { site, doctor } = await doctorUntil('2032-01-01', pacific);
  at('2031-03-05T17:30:00-08:00');
  await outcomes([site.check(doctor, [{ factor: 'password', answer: 'wrong' }])]);
  await outcomes([site.company.signIn('owner', 'wrong')]);
  at('2031-03-06T01:00:00-08:00');
  await site.runScheduledTasks();

  for (const list of [audit.list, signInLog.list, evidence.log]) {
    const on = async (day) =>
      (await site.call(list, { startDate: day, endDate: day, outcome: 'failure' })).rows.length;
    expect([await on('2031-03-05'), await on('2031-03-06')]).toEqual([
      expect.toSatisfy(Boolean),
      0,
    ]);
  }
  expect((await site.call(dashboard.signIns, { days: 2 })).rows).toMatchObject([
    { day: '2031-03-05', refused: 1 },
    { day: '2031-03-06', refused: 0 },
  ]);
  expect((await site.call(evidence.analyses)).rows[1]).toMatchObject({
    day: '2031-03-05',
    counts: { refusedSigning: 1 },
    dueOn: '2031-03-07',
  });
});

test('an export that is made in the evening is named after that day', async () => {
  at('2031-03-05T17:30:00-08:00');
  const { call } = await rig.newCompany(pacific);
  const request = { list: audit.list.name, filter: {}, format: 'csv' };
  const { report } = await finished(call, await call(tableExports.start, request));
  expect(report.file.fileName).toMatch(/-2031-03-05\.csv$/);
});

test('a change of zone leaves no hour out of the analysis, and counts none twice', async () => {
  const { site, doctor } = await doctorUntil('2032-01-01', { timeZone: 'UTC' });
  const refuse = () => outcomes([site.check(doctor, [{ factor: 'password', answer: 'wrong' }])]);
  at('2031-03-05T03:00:00Z');
  await refuse();
  await site.runScheduledTasks();
  await site.call(companies.saveCompany, pacific);
  at('2031-03-07T09:00:00Z');
  await site.runScheduledTasks();
  const { rows } = await site.call(evidence.analyses);
  expect(rows.map(({ counts }) => counts.refusedSigning)).toEqual([0, 0, 1, 0]);
  const found = await site.call(evidence.findings, { day: '2031-03-05', kind: 'refusedSigning' });
  expect(found.rows).toHaveLength(1);
});

test('a plan is dated, and renews, by the customer’s days', async () => {
  at('2031-03-04T18:00:00-08:00');
  const customer = await desk.newCustomer({ card: cards.visa });
  await customer.call(companies.saveCompany, pacific);
  expect(await customer.buy(pro)).toMatchObject({
    invoiceDate: '2031-03-04',
    fromDate: '2031-03-04',
    payment: { paidDate: '2031-03-04' },
  });
  await desk.travelTo('2031-04-03T23:00:00-07:00');
  expect(await customer.subscription()).toMatchObject({
    state: 'active',
    expiryDate: '2031-04-04',
  });
  expect(customer.charges()).toHaveLength(1);
  await desk.travelTo('2031-04-04T00:00:00-07:00');
  expect(customer.charges()).toHaveLength(2);
});
