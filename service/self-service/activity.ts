import type { AuditRecord } from '../../contract/audit/index.ts';
import { auditEvents } from '../../contract/core/index.ts';
import { activityEvents, selfService, type Activity } from '../../contract/self-service/index.ts';
import { matchingRecords, newestOf } from '../audit/index.ts';
import { handle, type Handler } from '../core/index.ts';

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
