import { message, type Language } from '#contract/platform/core';
import { Undelivered, type Carrier, type Parcel } from './carrier.ts';
import { post } from './post.ts';

const voices: Record<Language, string> = { en: 'en-US', es: 'es-MX' };

export const isMessagingService = (sender: string): boolean => /^MG[\da-fA-F]{32}$/.test(sender);

/** The pause lets the person bring the phone to their ear. */
function twimlFor({ text, language }: Parcel): string {
  const escaped = text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
  const say = `<Pause length="1"/><Say language="${voices[language]}">${escaped}</Say>`;
  return `<Response>${say.repeat(3)}</Response>`;
}

export const sendByTwilio: Carrier<'twilio'> = async (provider, authToken, parcel, signal) => {
  const { accountSid, from, apiUrl } = provider;
  const isCall = parcel.channel === 'call';
  const account = `${apiUrl.replace(/\/+$/, '')}/2010-04-01/Accounts/${accountSid}`;
  const form = new URLSearchParams({
    To: parcel.to,
    [isMessagingService(from) ? 'MessagingServiceSid' : 'From']: from,
    ...(isCall ? { Twiml: twimlFor(parcel) } : { Body: parcel.text }),
  });
  const { isAccepted, status, fields, nature } = await post(
    `${account}/${isCall ? 'Calls' : 'Messages'}.json`,
    {
      reach: parcel.reach,
      headers: {
        authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}`,
        'content-type': 'application/x-www-form-urlencoded',
      },
      body: form.toString(),
      signal,
    },
  );
  if (isAccepted && typeof fields.sid === 'string') return;

  const { code, message: reason } = fields;
  if (typeof code !== 'number' || typeof reason !== 'string')
    throw new Undelivered(message('messaging', 'notTwilio', { status }), nature);
  const key = status === 401 ? 'twilioCredentials' : 'twilioRefused';
  throw new Undelivered(message('messaging', key, { code, reason }), nature);
};
