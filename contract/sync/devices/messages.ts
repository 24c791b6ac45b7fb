import { id, line, message, operations, z } from '#contract/platform/core';
import { oneDevice, toCommandDevices } from './device.ts';

export const stationMessageHours = 12;

export const stationMessageSchema = z.object({
  stationMessageId: z.string(),
  text: z.string(),
  sender: z.string(),
  /** The sender's workstation, where a reply goes. Null when they were at none. */
  from: z.string().nullable(),
  to: z.string(),
  sentAt: z.string(),
  readBy: z.string().nullable(),
});

export type StationMessage = z.infer<typeof stationMessageSchema>;

const text = line(500).min(1);
const oneMessage = z.strictObject({ stationMessageId: id });

export const stationMessages = operations('stationMessages', {
  send: {
    route: 'POST /api/SendStationMessage',
    summary: 'Send plain text to one workstation, or to each of a workstation group',
    access: toCommandDevices,
    audit: 'stationMessageSent',
    input: z
      .strictObject({ deviceId: id.optional(), workstationGroupId: id.optional(), text })
      .refine(({ deviceId, workstationGroupId }) => !deviceId !== !workstationGroupId, {
        path: ['deviceId'],
        error: message('fields', 'oneRecipient'),
      }),
    output: z.object({ sent: z.int() }),
  },
  list: {
    route: 'POST /api/GetStationMessages',
    summary: 'The last 20 messages to and from a workstation',
    access: toCommandDevices,
    input: oneDevice,
    output: z.object({ rows: z.array(stationMessageSchema) }),
  },
  answer: {
    route: 'POST /api/AnswerStationMessage',
    summary: 'Mark a message to this station as read, and with `text` reply to it',
    access: { audience: 'person' },
    audit: 'stationMessageRead',
    input: oneMessage.extend({ text: text.optional() }),
  },
});
