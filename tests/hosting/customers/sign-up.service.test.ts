import { beforeEach, describe, expect, test } from 'vitest';
import { customers, signUp } from '#contract/hosting/customers';
import { messaging } from '#contract/people/messaging';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { day, expectRefusal, failure, minute, outcomes, password } from '#tests/rigs/service.ts';
import { codeIn } from '#tests/rigs/ward.ts';
import { newHostName, useHosting } from './rig.ts';

const rig = useHosting({ trustedProxies: ['127.0.0.1'] });

const ask = (email, from = '192.0.2.1') =>
  rig.at('localhost', { 'x-forwarded-for': from })(signUp.ask, { email });
const codeFor = (email) => ask(email).then(async () => codeIn(await rig.mail.next(email)));
const finish = (code, fields) =>
  rig.anyone(signUp.finish, {
    ...{ code, companyName: 'Cedar Pharmacy', hostName: newHostName() },
    ...{ firstName: 'Viktor', userName: 'viktor', password, ...fields },
  });
const open = (isOpen) => rig.operate(signUp.saveSettings, { isOpen });
const total = async () => (await rig.operate(customers.list)).total;

test('sign-up is closed until the operator, who needs a mail provider, opens it', async () => {
  expect((await rig.anyone(companies.handshake)).isSignUpOpen).toBe(false);
  await expectRefusal(ask('early@cedar.example'), 'signUpClosed');
  await expectRefusal(open(true), 'noMailProvider');
  await expectRefusal(
    (await rig.newMsp()).call(signUp.saveSettings, { isOpen: true }),
    'forbidden',
  );
});

describe('once it is open', () => {
  beforeEach(async () => {
    rig.clock.now += 61 * minute;
    await rig.mail.connect(await rig.operator.session(), ['email']);
    await open(true);
  });

  test('nothing exists until the link is used, which works once and starts a trial', async () => {
    const before = await total();
    const code = await codeFor('viktor@cedar.example');
    expect(await rig.anyone(signUp.inspect, { code })).toEqual({ email: 'viktor@cedar.example' });
    const taken = { hostName: rig.operator.companyHostName };
    await expectRefusal(finish(code, taken), 'hostNameTaken');
    for (const weak of ['weak', 'Welcome123!'])
      expect((await failure(finish(code, { password: weak }))).fields).toHaveProperty('password');
    expect((await failure(finish(code, { hostName: 'admin' }))).fields).toHaveProperty('hostName');
    await expectRefusal(finish('made-up', taken), 'linkExpired');
    expect(await total()).toBe(before);

    expect(await outcomes([finish(code), finish(code)])).toEqual(['linkExpired', 'ok']);
    const [made] = (await rig.operate(customers.list)).rows;
    expect(made).toMatchObject({
      accountStatus: 'trial',
      companyType: 'Regular',
      awaitsOwner: false,
    });
    const who = { companyHostName: made.hostName, userName: 'viktor', password };
    expect((await rig.anyone(sessions.signIn, who)).state).toBe('enrolmentNeeded');
    expect(await total()).toBe(before + 1);
  });

  test('a link lasts a day, and only while sign-up is open', async () => {
    const code = await codeFor('late@cedar.example');
    await open(false);
    await expectRefusal(finish(code), 'signUpClosed');
    await open(true);
    rig.clock.now += day;
    await expectRefusal(finish(code), 'linkExpired');
  });

  test('a mailbox sets up one company in 30 days, and only its holder is told so', async () => {
    await finish(await codeFor('rosa@cedar.example'));
    await expectRefusal(finish(await codeFor('Rosa+2@cedar.example')), 'signUpUsedLately');
    rig.clock.now += 30 * day;
    expect(await finish(await codeFor('rosa@cedar.example'))).toHaveProperty('hostName');
  });

  test('an address gets three mails an hour with no change of answer, and a network asks ten times', async () => {
    const search = 'victim@cedar.example';
    for (let count = 0; count < 10; count += 1) expect(await ask(search)).toEqual({});
    expect((await rig.operate(messaging.report, { search })).total).toBe(3);
    await expectRefusal(ask('other@cedar.example'), 'signUpLimit');
    expect(await ask('other@cedar.example', '192.0.2.2')).toEqual({});
  });
});
