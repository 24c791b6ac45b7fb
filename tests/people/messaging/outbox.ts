import { onTestFinished } from 'vitest';
import { messaging } from '#contract/people/messaging';
import { sendMessage } from '#service/people/messaging';
import { findUser } from '#service/people/users';
import { startMail } from '#tests/rigs/mail.ts';
import { until } from '#tests/rigs/programs.ts';

export const email = 'zoe@harbour.example';
export const mobile = '+13125550142';
export const code = '048291';
export const link = 'https://lanyard.example/reset#Zk3vQ9w1bT7uXc5mHs2LpA';

export async function closing(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** A company with one person to write to, and providers for the given channels. */
export async function withOutbox(rig, channels) {
  const company = await rig.newCompany();
  const [mail, session] = [await closing(startMail()), await company.session()];
  const person = await company.addPerson({ email, mobile, userName: 'zokafor' });
  await mail.connect(session, channels);

  const write = (work) => rig.runtime.write(company.caller, 'promptSent', work);
  const store = async (context, { userId = person.uniqueUserId, ...message } = {}) =>
    sendMessage(context, {
      user: await findUser(context, userId),
      channel: 'email',
      template: 'code',
      values: { code, minutes: 5 },
      ...message,
    });
  const report = async (filter) => (await company.call(messaging.report, filter)).rows;
  return {
    ...company,
    mail,
    session,
    person,
    write,
    store,
    report,
    send: (message) => write((context) => store(context, message)),
    use: (channel, provider, secret) =>
      session(messaging.saveProvider, { channel, provider, secret }),
    test: (channel) =>
      company.call(messaging.sendTest, { channel, to: channel === 'email' ? email : mobile }),

    /** The newest message, once it is as `isReached` wants. */
    async newest(isReached = ({ state }) => state !== 'waiting') {
      await until(async () => isReached((await report())[0]), 'the message');
      return (await report())[0];
    },

    /** Moves the clock, and commits, which sends the worker out. */
    async pass(milliseconds) {
      rig.clock.now += milliseconds;
      await write(async () => undefined);
    },
  };
}
