import { language } from '#contract/platform/companies';
import {
  line,
  message,
  nothing,
  operations,
  paging,
  period,
  rowsOf,
  z,
} from '#contract/platform/core';
import { channel, providerSchema } from './providers.ts';
import { templateName } from './templates.ts';

export const messageState = z.enum(['waiting', 'sent', 'failed']);

/** The last three go to nobody in the company, and their wording is fixed. */
export const messageKind = z.enum([...templateName.options, 'test', 'newAccount', 'signUp']);

/** How long the report goes back. */
export const messageDays = 90;

/** It never holds what a message said. */
export const sentMessageSchema = z.object({
  messageId: z.string(),
  createdAt: z.string(),
  /** Null for a test, and for mail to an outsider. */
  uniqueUserId: z.string().nullable(),
  fullName: z.string().nullable(),
  channel,
  to: z.string(),
  kind: messageKind,
  /** `sent` says that the provider accepted it. */
  state: messageState,
  tries: z.int(),
  /** Why the last try failed. */
  reason: z.string().nullable(),
  sentAt: z.string().nullable(),
  nextTryAt: z.string().nullable(),
});

export type SentMessage = z.infer<typeof sentMessageSchema>;

const channelProvider = z.object({
  channel,
  provider: providerSchema.nullable(),
  hasSecret: z.boolean(),
});

export type ChannelProvider = z.infer<typeof channelProvider>;

const mailTemplate = z.object({
  template: templateName,
  subject: z.string(),
  body: z.string(),
  isCustom: z.boolean(),
});

export type MailTemplate = z.infer<typeof mailTemplate>;

const views = { audience: 'member', permission: 'settings.view' } as const;
const edits = { audience: 'member', permission: 'settings.edit' } as const;

/** Whoever chooses the provider can read every code that is sent. */
const changesProvider = {
  access: { audience: 'person', permission: 'settings.edit' },
  needsFreshFactor: true,
  // An owner's reset link among them.
  whileSwitched: 'refused',
  output: nothing,
} as const;

export const messaging = operations('messaging', {
  providers: {
    route: 'GET /api/GetMessageProviders',
    summary: 'What sends mail, text messages and voice calls. Secrets are never given out',
    access: views,
    output: z.object({ rows: z.array(channelProvider) }),
  },
  saveProvider: {
    route: 'POST /api/SaveMessageProvider',
    summary: "Set a channel's provider. With no `secret` the old one is kept, for the same server",
    ...changesProvider,
    audit: 'providerChanged',
    input: z.strictObject({
      channel,
      provider: providerSchema,
      secret: z.string().min(1).max(1024).optional(),
    }),
  },
  removeProvider: {
    route: 'POST /api/RemoveMessageProvider',
    summary: 'Stop sending on a channel',
    ...changesProvider,
    audit: 'providerRemoved',
    input: z.strictObject({ channel }),
  },
  sendTest: {
    route: 'POST /api/SendTestMessage',
    summary: "Send a test now, and wait for the provider's answer",
    access: edits,
    audit: 'providerTested',
    input: z.strictObject({ channel, to: line(254).min(1) }),
    output: z.object({ isSent: z.boolean(), to: z.string(), reason: z.string().nullable() }),
  },
  templates: {
    route: 'POST /api/GetEmailTemplateByCompanyId',
    summary: 'The wording of each mail, in one language',
    access: views,
    input: z.strictObject({ language }),
    output: z.object({ rows: z.array(mailTemplate) }),
  },
  saveTemplate: {
    route: 'POST /api/SaveEmailTemplate',
    summary: 'Change the wording of a mail, as plain text with placeholders',
    access: edits,
    audit: 'templateChanged',
    input: z.strictObject({
      language,
      template: templateName,
      subject: line(200).min(1),
      body: z
        .string()
        .trim()
        .min(1)
        .max(5000)
        .refine((text) => !/[^\P{Cc}\t\r\n]|\p{Cs}/u.test(text), message('fields', 'invisible'))
        .transform((text) => text.replace(/\r\n?/g, '\n')),
    }),
    output: nothing,
  },
  resetTemplates: {
    route: 'POST /api/ResetEmailByLanguageCode',
    summary: 'Go back to the standard wording, for one mail or for all of a language',
    access: edits,
    audit: 'templateReset',
    input: z.strictObject({ language, template: templateName.optional() }),
    output: nothing,
  },
  report: {
    route: 'POST /api/GetCommunicationReport',
    summary: 'The mail, text messages and calls of the past 90 days, newest first',
    access: { audience: 'member', permission: 'audit.view' },
    isPolled: true,
    input: z.strictObject({
      search: line(254).optional(),
      state: messageState.optional(),
      channel: channel.optional(),
      kind: messageKind.optional(),
      ...period,
      ...paging,
    }),
    output: rowsOf(sentMessageSchema),
  },
});
