import { describe, expect, test } from 'vitest';
import { messaging } from '#contract/people/messaging';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { newCertificate } from '#tests/rigs/certificate.ts';
import { clientFor } from '#tests/rigs/command.ts';
import { signingSecret, startHttp, startSmtp } from '#tests/rigs/mail.ts';
import { findProgram, skipReason } from '#tests/rigs/programs.ts';
import { expectRefusal, failure, minute, outcomes, useService } from '#tests/rigs/service.ts';
import { closing, code, email, link, mobile, withOutbox } from './outbox.ts';

const rig = useService();

const secret = 'relay-password-7';
const login = {
  authOptional: false,
  allowInsecureAuth: true,
  onAuth: ({ username, password }, _, done) =>
    password === secret ? done(null, { user: username }) : done(new Error('Bad credentials')),
};
const problemsOf = async (saving) => (await failure(saving)).fields;

test('only a person who has just proven who they are can change a provider', async () => {
  const company = await withOutbox(rig, ['sms']);
  const change = { channel: 'sms', ...company.mail.providers.sms };
  await expectRefusal(company.call(messaging.saveProvider, change), 'personNeeded');
  const { refreshToken } = await company.signIn('owner');
  rig.clock.now += 6 * minute;
  const { accessToken } = await rig.anyone(sessions.refresh, { refreshToken });
  const later = clientFor(rig.url, accessToken);
  await expectRefusal(later(messaging.saveProvider, change), 'freshFactorNeeded');
  const removing = later(messaging.removeProvider, { channel: 'sms' });
  await expectRefusal(removing, 'freshFactorNeeded');
});

test('a secret is sealed, never given out or logged, and kept only for the same server', async () => {
  const [company, other] = [await withOutbox(rig, []), await withOutbox(rig, [])];
  const received = [];
  const smtp = await closing(startSmtp((mail) => received.push(mail), login));
  const provider = { ...smtp.provider, userName: 'lanyard' };
  await company.use('email', provider, secret);
  await company.use('email', { ...provider, from: 'desk@harbour.example' });
  expect([(await company.test('email')).isSent, received[0].user]).toEqual([true, 'lanyard']);

  for (const change of [{ host: 'localhost' }, { port: 1 }, { security: 'tls' }]) {
    expect(await problemsOf(company.use('email', { ...provider, ...change }))).toEqual({
      secret: expect.stringMatching(/^Enter it again/),
    });
  }
  const { db } = rig.runtime.read(company.caller);
  const [stored, shown, log] = [
    await db.selectFrom('messageProviders').selectAll().execute(),
    await company.call(messaging.providers),
    await company.log({ event: 'providerChanged' }),
  ];
  expect(JSON.stringify([stored, shown, log])).not.toContain(secret);
  expect(log[0].changes).toEqual({
    sender: { before: 'lanyard@harbour.example', after: 'desk@harbour.example' },
  });
  expect((await other.call(messaging.providers)).rows[0].provider).toBeNull();
  await expectRefusal(other.test('email'), 'noMailProvider');
});

test('settings that are unsafe or cannot work are refused beside their field', async () => {
  const company = await withOutbox(rig, []);
  const { provider: smtp } = company.mail.providers.email;
  const twilio = { kind: 'twilio', accountSid: `AC${'0'.repeat(32)}`, from: mobile };
  const hook = (url) => ({ kind: 'webhook', url });
  for (const [channel, provider, field, given = signingSecret] of [
    ['email', { ...smtp, host: 'smtp.example', userName: 'lanyard' }, 'provider.security'],
    ['email', { ...smtp, host: 'smtp://smtp.example' }, 'provider.host'],
    ['email', { ...smtp, authority: 'not a certificate' }, 'provider.authority'],
    ['email', smtp, 'provider.userName'],
    ['email', twilio, 'provider.kind'],
    ['sms', { ...twilio, accountSid: '../Accounts' }, 'provider.accountSid'],
    ['sms', { ...twilio, apiUrl: 'http://gateway.example' }, 'provider.apiUrl'],
    ['call', { ...twilio, from: `MG${'0'.repeat(32)}` }, 'provider.from'],
    ['sms', hook('http://gateway.example'), 'provider.url'],
    ['sms', hook('https://user:word@gateway.example'), 'provider.url'],
    ['sms', hook('gateway'), 'provider.url'],
    ['sms', hook('https://gateway.example'), 'secret', 'short'],
  ])
    expect(Object.keys(await problemsOf(company.use(channel, provider, given)))).toEqual([field]);
});

test('tests cannot be used to flood someone', async () => {
  const company = await withOutbox(rig, ['sms']);
  await outcomes(Array.from({ length: 18 }, () => company.test('sms')));
  expect(company.mail.received).toHaveLength(15);
});

describe('SMTP', () => {
  const noOpenssl = skipReason(findProgram('openssl'), 'openssl');

  test.skipIf(noOpenssl).for(['starttls', 'tls'])('%s checks the certificate', async (security) => {
    const company = await withOutbox(rig, []);
    const [received, { key, cert }] = [[], newCertificate()];
    const options = { ...login, key, cert, disabledCommands: [], secure: security === 'tls' };
    const smtp = await closing(startSmtp((mail) => received.push(mail), options));
    const provider = { ...smtp.provider, security, userName: 'lanyard' };

    await company.use('email', provider, secret);
    expect((await company.test('email')).reason).toMatch(/certificate of 127.0.0.1 is not trusted/);
    await company.use('email', { ...provider, authority: cert }, 'wrong');
    expect((await company.test('email')).reason).toMatch(/user name or the password: 535/);
    await company.use('email', { ...provider, authority: cert }, secret);
    await company.test('email');
    expect(received).toMatchObject([{ to: email, secure: true }]);
  });

  test('nothing is sent in the clear when encryption was chosen', async () => {
    const company = await withOutbox(rig, []);
    const { provider } = company.mail.providers.email;
    await company.use('email', { ...provider, security: 'starttls' });
    expect((await company.test('email')).reason).toMatch(/would not start encryption/);
    await company.use('email', { ...provider, security: 'tls' });
    expect((await company.test('email')).reason).toMatch(/does not speak TLS/);
    expect(company.mail.received).toEqual([]);
  });

  test.for([
    [451, 'waiting'],
    [550, 'failed'],
  ])('a %i leaves the message %s, and its reason holds no link', async ([responseCode, state]) => {
    const company = await withOutbox(rig, []);
    const refusal = Object.assign(new Error(`Blocked ${link.slice(8)}`), { responseCode });
    const smtp = await closing(startSmtp(null, { onRcptTo: (_, __, done) => done(refusal) }));
    await company.use('email', smtp.provider);
    await company.send({ template: 'resetPin', values: { link, minutes: 30 } });
    expect(await company.newest(({ reason }) => reason)).toMatchObject({
      state,
      reason: `The mail server refused it: ${responseCode} Blocked lanyard.example/reset#…`,
    });
  });
});

describe('Twilio', () => {
  const accountSid = `AC${'5a'.repeat(16)}`;
  const errors = {
    '+13125550001': [400, 21211, "The 'To' number is not a valid phone number."],
    '+13125550002': [400, 21610, 'Attempt to send to unsubscribed recipient'],
    '+13125550003': [429, 20429, 'Too Many Requests'],
    '+13125550004': [500, 20500, 'Internal Server Error'],
  };

  /** Answers as Twilio's documentation says that it does. */
  async function withStandIn(token = secret) {
    const company = await withOutbox(rig, []);
    const requests = [];
    const { url } = await closing(
      startHttp(({ url: path, headers }, body) => {
        const form = Object.fromEntries(new URLSearchParams(body));
        const isKnown = headers.authorization === `Basic ${btoa(`${accountSid}:${secret}`)}`;
        const [status, code, message] = isKnown
          ? (errors[form.To] ?? [])
          : [401, 20003, 'Authenticate'];
        if (status) return [status, { code, message, status }];
        requests.push({ path, ...form });
        return [201, { sid: `SM${'0'.repeat(32)}`, status: 'queued' }];
      }),
    );
    const provider = { kind: 'twilio', accountSid, from: '(312) 555-0100', apiUrl: url };
    for (const channel of ['sms', 'call']) await company.use(channel, provider, token);
    return { ...company, requests };
  }

  test('a text is posted as a form, and a call speaks each digit with names kept as text', async () => {
    const company = await withStandIn();
    await company.call(companies.saveCompany, { companyName: 'A&E <Hangup/>' });
    for (const channel of ['sms', 'call']) {
      await company.send({ channel });
      expect((await company.newest()).state).toBe('sent');
    }
    const [account, parties] = [
      `/2010-04-01/Accounts/${accountSid}`,
      { To: mobile, From: '+13125550100' },
    ];
    const spoken = 'This is A&#38;E &#60;Hangup/&#62;. Your code is: 0, 4, 8, 2, 9, 1.</Say>';
    expect(company.requests).toEqual([
      { path: `${account}/Messages.json`, ...parties, Body: expect.stringContaining(code) },
      { path: `${account}/Calls.json`, ...parties, Twiml: expect.stringContaining(spoken) },
    ]);
  });

  test('its errors are shown with their numbers, and only passing ones are tried again', async () => {
    const company = await withStandIn();
    for (const [to, [status, number, message]] of Object.entries(errors)) {
      await company.send({ channel: 'sms', to });
      expect(await company.newest(({ reason }) => reason)).toMatchObject({
        state: status === 400 ? 'failed' : 'waiting',
        reason: `Twilio refused it (error ${number}): ${message}`,
      });
    }
    const mistaken = await withStandIn('wrong token');
    expect((await mistaken.test('call')).reason).toMatch(/auth token \(error 20003\)/);
  });
});

test('a webhook carries mail too, says why it refuses, and is never followed elsewhere', async () => {
  const company = await withOutbox(rig, []);
  const { provider } = company.mail.providers.sms;
  await company.use('email', provider, 'some other signing secret');
  expect((await company.test('email')).reason).toMatch(/HTTP 401. The signature is wrong/);

  const moved = await closing(startHttp(() => [307, {}, { location: provider.url }]));
  await company.use('email', { ...provider, url: moved.url }, signingSecret);
  expect((await company.test('email')).reason).toMatch(/redirect \(HTTP 307\)/);

  const dropping = await closing(startHttp(({ socket }) => socket.destroy() && [500]));
  await company.use('email', { ...provider, url: dropping.url }, signingSecret);
  expect((await company.test('email')).reason).toMatch(/could not be reached/);

  await company.use('email', provider, signingSecret);
  expect(await company.test('email')).toEqual({ isSent: true, to: email, reason: null });
  expect(company.mail.received).toEqual([
    {
      channel: 'email',
      to: email,
      subject: 'A test from Harbour General',
      text: expect.any(String),
    },
  ]);
});
