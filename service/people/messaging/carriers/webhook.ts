import { createHmac } from 'node:crypto';
import { message } from '#contract/platform/core';
import { Undelivered, type Carrier } from './carrier.ts';
import { post } from './post.ts';

export const sendByWebhook: Carrier<'webhook'> = async ({ url }, secret, parcel, signal) => {
  const { id, channel, to, subject, text } = parcel;
  const body = JSON.stringify({ channel, to, subject, text });
  const timestamp = String(Math.floor(parcel.now / 1000));
  const signature = createHmac('sha256', secret).update(`${id}.${timestamp}.${body}`).digest('hex');
  const headers = {
    'content-type': 'application/json',
    'lanyard-message-id': id,
    'lanyard-timestamp': timestamp,
    'lanyard-signature': `sha256=${signature}`,
  };
  const { isAccepted, status, fields, nature } = await post(url, {
    headers,
    body,
    signal,
    reach: parcel.reach,
  });
  if (isAccepted) return;

  // A receiver could echo a code in any form, so it is quoted only for a message that has none.
  const said = [fields.message, fields.error].find((field) => typeof field === 'string') ?? '';
  const reason = parcel.secrets.length === 0 ? said : '';
  throw new Undelivered(message('messaging', 'webhookRefused', { status, reason }), nature);
};
