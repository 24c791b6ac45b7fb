// A real SMTP server and a webhook receiver on loopback, which keep what they are sent.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { messaging } from '#contract/people/messaging';
import { until } from './programs.ts';

export const signingSecret = 'a secret for signing webhooks';

const fromQuotedPrintable = (encoded) =>
  decodeURIComponent(encoded.replace(/=\r\n/g, '').replace(/%/g, '%25').replace(/=/g, '%'));

function decodeHeader(value) {
  return value
    .replace(/\?= =\?/g, '?==?')
    .replace(/=\?utf-8\?([bq])\?(.*?)\?=/gi, (_, form, word) =>
      /b/i.test(form)
        ? Buffer.from(word, 'base64').toString()
        : fromQuotedPrintable(word.replaceAll('_', ' ')),
    );
}

/** Reads a mail of one plain-text part. */
function readMail(raw) {
  const [head, ...rest] = raw.split('\r\n\r\n');
  const lines = head.replace(/\r\n[ \t]+/g, ' ').split('\r\n');
  const headers = Object.fromEntries(
    lines
      .map((line) => /^([^:]+): ?(.*)$/.exec(line))
      .map(([, name, value]) => [name.toLowerCase(), decodeHeader(value)]),
  );
  const decoders = {
    'quoted-printable': fromQuotedPrintable,
    base64: (body) => Buffer.from(body, 'base64').toString(),
  };
  const body = (decoders[headers['content-transfer-encoding']] ?? String)(rest.join('\r\n\r\n'));
  return { headers, subject: headers.subject, text: body.replaceAll('\r\n', '\n').trimEnd() };
}

/** `options` go to smtp-server. */
export async function startSmtp(onMail, options) {
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    disabledCommands: ['STARTTLS'],
    async onData(stream, { envelope, secure, user }, done) {
      const raw = await text(stream).catch((error) => {
        if (error.code !== 'ECONNECTION') throw error;
      });
      // A test can end while a notice is on its way, and half a mail is no mail.
      if (raw === undefined) return;
      const mail = readMail(raw);
      for (const { address } of envelope.rcptTo)
        onMail({ channel: 'email', to: address, secure, user, ...mail });
      done();
    },
    ...options,
  });
  // A client that refuses the certificate drops the connection.
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address();
  const from = 'lanyard@harbour.example';
  return {
    provider: { kind: 'smtp', host: '127.0.0.1', port, security: 'none', from },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}

/** `answer` gets each request with its body, and gives `[status, json, headers]`. */
export async function startHttp(answer) {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch((error) => {
      if (error.code !== 'ECONNRESET') throw error;
    });
    if (body === undefined) return;
    const [status, json = {}, headers] = await answer(request, body);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

function isSigned({ headers }, body) {
  const signed = `${headers['lanyard-message-id']}.${headers['lanyard-timestamp']}.${body}`;
  const expected = createHmac('sha256', signingSecret).update(signed).digest('hex');
  return headers['lanyard-signature'] === `sha256=${expected}`;
}

/** Mail arrives by SMTP, and text messages and calls by the webhook. */
export async function startMail() {
  const received = [];
  const taken = new Set();
  const smtp = await startSmtp((mail) => received.push(mail));
  const webhook = await startHttp((request, body) => {
    if (!isSigned(request, body)) return [401, { message: 'The signature is wrong.' }];
    received.push(JSON.parse(body));
    return [200];
  });
  const byWebhook = { provider: { kind: 'webhook', url: webhook.url }, secret: signingSecret };
  const providers = { email: { provider: smtp.provider }, sms: byWebhook, call: byWebhook };

  return {
    /** Each is `{ channel, to, subject, text }`. */
    received,
    providers,

    /** `session` calls as an administrator who has just signed in. */
    async connect(session, channels = Object.keys(providers)) {
      for (const channel of channels)
        await session(messaging.saveProvider, { channel, ...providers[channel] });
    },

    /** The oldest message to `to` that matches and has not been given yet, with its code and link. */
    async next(to, pattern = /./) {
      const find = () =>
        received.find((sent) => !taken.has(sent) && sent.to === to && pattern.test(sent.text));
      await until(find, `a message to ${to}`);
      const sent = find();
      taken.add(sent);
      const [link] = /https?:\/\/\S+/.exec(sent.text) ?? [];
      const [digits] = /\b\d(?:(?:, )?\d){5,}\b/.exec(sent.text.replace(link, '')) ?? [];
      return { ...sent, link, code: digits?.replaceAll(', ', '') };
    },

    close: () => Promise.all([smtp.close(), webhook.close()]),
  };
}
