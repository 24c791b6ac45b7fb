import { isIP, Socket } from 'node:net';
import { promisify } from 'node:util';
import type { NodemailerError } from 'nodemailer';
import { message } from '#contract/platform/core';
import { checkedLookup } from '#service/platform/core';
import { Undelivered, unreachable, type Carrier } from './carrier.ts';

function explain(host: string, error: NodemailerError): Undelivered {
  const { responseCode, response: reason = '', code } = error;
  if (!responseCode) return unreachable(host, error);
  const key = code === 'EAUTH' ? 'smtpCredentials' : code === 'ETLS' ? 'noStartTls' : 'smtpRefused';
  const nature = responseCode >= 500 ? 'permanent' : 'passing';
  return new Undelivered(message('messaging', key, { reason }), nature);
}

export const sendBySmtp: Carrier<'smtp'> = async (provider, password, parcel, signal) => {
  const { host, port, security, userName, from, authority } = provider;
  // It stays off the start-up path.
  const { createTransport } = await import('nodemailer');
  const lookup = await checkedLookup(host, parcel.reach).catch((error: unknown) => {
    throw unreachable(host, error);
  });
  const address = lookup ? ((await promisify(lookup)(host, {})) as string) : host;
  signal.throwIfAborted();

  // A socket of our own, because nodemailer's time limits start again at each byte that arrives.
  const socket = new Socket();
  const aborted = Promise.withResolvers<never>();
  const abort = (): void => aborted.reject(signal.reason);
  signal.addEventListener('abort', abort);

  const transport = createTransport({
    host: address,
    port,
    socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: {
      rejectUnauthorized: true,
      ...(!isIP(host) && { servername: host }),
      ...(authority && { ca: authority }),
    },
    ...(userName && { auth: { user: userName, pass: password } }),
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  const sending = transport.sendMail({
    from: { name: parcel.company, address: from },
    to: { name: '', address: parcel.to },
    subject: parcel.subject ?? '',
    text: parcel.text,
    // The same at each try, so that a mailbox can drop a copy.
    messageId: `<${parcel.id}@${from.slice(from.lastIndexOf('@') + 1)}>`,
    headers: { 'Auto-Submitted': 'auto-generated', 'Content-Language': parcel.language },
  });
  try {
    await Promise.race([sending, aborted.promise]);
  } catch (error) {
    socket.destroy();
    throw explain(host, error as NodemailerError);
  } finally {
    signal.removeEventListener('abort', abort);
  }
};
