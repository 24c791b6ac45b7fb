import { email } from '#contract/people/users';
import { isLoopback, line, message, z } from '#contract/platform/core';

export const channel = z.enum(['email', 'sms', 'call']);

export type Channel = z.infer<typeof channel>;

export const smtpSecurity = z.enum(['starttls', 'tls', 'none']);

export const usualSmtpPorts = { starttls: 587, tls: 465, none: 25 };

export const twilioApi = 'https://api.twilio.com';

export const shortestSigningSecret = 16;

function webAddressProblem(text: string): string | undefined {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) return message('fields', 'webAddress');
  if (url.username || url.password) return message('fields', 'passwordInAddress');
  if (url.protocol === 'http:' && !isLoopback(url.hostname)) return message('fields', 'httpsOnly');
  return undefined;
}

export const webAddress = line(500).superRefine((text, issues) => {
  const problem = webAddressProblem(text);
  if (problem) issues.addIssue(problem);
});

const smtp = z
  .strictObject({
    kind: z.literal('smtp'),
    host: line(253)
      .toLowerCase()
      .min(1)
      .refine(
        (host) => /^[\w.-]+$/.test(host) || z.ipv6().safeParse(host).success,
        message('fields', 'mailHost'),
      ),
    port: z.int().min(1).max(65_535),
    security: smtpSecurity,
    /** Empty for a relay that asks for no password. */
    userName: line(254).default(''),
    from: email,
    /** In PEM, for a server whose certificate comes from the company's own authority. */
    authority: z.string().trim().max(20_000).default(''),
  })
  .refine(({ security, userName, host }) => security !== 'none' || !userName || isLoopback(host), {
    path: ['security'],
    error: message('fields', 'passwordInClear'),
  });

const twilio = z.strictObject({
  kind: z.literal('twilio'),
  accountSid: line(64).regex(/^AC[\da-fA-F]{32}$/, message('fields', 'accountSid')),
  /** A number of the account's or, for text messages, the SID of a messaging service. */
  from: line(64).min(1),
  apiUrl: webAddress.default(twilioApi),
});

const webhook = z.strictObject({ kind: z.literal('webhook'), url: webAddress });

/** All that there is to say about a provider, its secret apart. */
export const providerSchema = z.discriminatedUnion('kind', [smtp, twilio, webhook]);

export type Provider = z.infer<typeof providerSchema>;

export type ProviderOf<Kind extends Provider['kind']> = Extract<Provider, { kind: Kind }>;

export const providerKinds = {
  email: ['smtp', 'webhook'],
  sms: ['twilio', 'webhook'],
  call: ['twilio', 'webhook'],
} as const satisfies Record<Channel, Provider['kind'][]>;
