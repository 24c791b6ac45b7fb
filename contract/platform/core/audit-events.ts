import { logTopics, tableOf } from './catalogue.ts';

/** Every kind of audit record. */
export const auditEvents = tableOf('events');

export type AuditEvent = keyof typeof auditEvents;

/** The name of a table of operations. The event stream carries these, and consoles reload them. */
export type Topic = string;

export function topicsOf(event: AuditEvent): Topic[] {
  return [...auditEvents[event].touches, ...logTopics];
}
