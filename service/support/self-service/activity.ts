import type { AuditRecord } from '#contract/people/audit';
import { auditEvents } from '#contract/platform/core';
import { activityEvents, selfService, type Activity } from '#contract/support/self-service';
import { matchingRecords, newestOf } from '#service/people/audit';
import { handle, type Handler } from '#service/platform/core';

const types = activityEvents.map((event) => auditEvents[event].type);

function presentActivity({ detail, ...record }: AuditRecord): Activity {
  const text = (name: string): string | null => (detail[name] ? String(detail[name]) : null);
  const isByAnother = record.actorId !== null && record.actorId !== record.subjectId;
  return {
    ...record,
    factors: (text('factors') ?? text('factor'))?.split(',') ?? [],
    application: text('application'),
    address: isByAnother && record.event !== 'signIn' ? null : (text('address') ?? record.sourceIp),
    by: isByAnother && record.event !== 'signIn' ? record.actorName : null,
  };
}

export const activityHandler: Handler = handle(
  selfService.activity,
  async ({ before, pageSize }, context) => {
    const about = matchingRecords(context, { subjectId: context.actor.id ?? '' }).where(
      'eventType',
      'in',
      types,
    );
    const found = await newestOf(
      before ? about.where('sequence', '<', before) : about,
      pageSize + 1,
    );
    const rows = found.slice(0, pageSize).map(presentActivity);
    return { rows, next: found.length > pageSize ? (rows.at(-1)?.sequence ?? null) : null };
  },
);
