import { sql, type Expression, type SqlBool } from 'kysely';
import { lanyardItself } from '#contract/access/applications';
import type { SignIn, SignInFilter, signInLog } from '#contract/access/sign-in-log';
import type { AuditRecord } from '#contract/people/audit';
import type { OutputOf } from '#contract/platform/core';
import { deviceOf } from '#service/access/policies';
import { matchingRecords, newestOf } from '#service/people/audit';
import { withTimes } from '#service/platform/companies';
import { isoTime, type ReadContext } from '#service/platform/core';

type RecordQuery = ReturnType<typeof matchingRecords>;

/** No index knows the application or the address. A search for one must not hold up sign-ins. */
const mostReadForOnePage = 20_000;

export function presentSignIn({ detail, ...record }: AuditRecord): SignIn {
  const text = (name: string): string | null =>
    typeof detail[name] === 'string' ? detail[name] : null;
  const [applicationId, address, userAgent] = [
    text('applicationId'),
    text('address'),
    text('userAgent'),
  ];
  const device = userAgent ? deviceOf(userAgent, { isAtLanyard: !applicationId }) : undefined;
  return {
    ...record,
    uniqueUserId: record.subjectId,
    person: record.subjectName,
    actingFor: text('actingFor'),
    applicationId,
    application: text('application'),
    factors: (text('factors') ?? text('factor') ?? '').split(',').filter(Boolean),
    address: address ?? record.sourceIp,
    callerAddress: applicationId && record.sourceIp,
    userAgent,
    browser: device?.browser ?? null,
    system: device?.system ?? null,
    decidedBy: text('decidedBy'),
    isSample: detail.sample === true,
  };
}

/** Quotes inside a value are escaped, so nobody's text can pass for a field of the detail. */
const detailHas = (name: string, value = '%'): Expression<SqlBool> =>
  sql<SqlBool>`detail like ${`%"${name}":"${value}"%`}`;

export function indexedSignIns(context: ReadContext, filter: SignInFilter): RecordQuery {
  const { startDate, endDate, outcome, uniqueUserId: subjectId } = filter;
  return matchingRecords(context, { startDate, endDate, outcome, subjectId, event: 'signIn' });
}

export function narrowed(all: RecordQuery, { applicationId, address }: SignInFilter): RecordQuery {
  let query = all;
  if (applicationId === lanyardItself)
    query = query.where((record) => record.not(detailHas('applicationId')));
  else if (applicationId) query = query.where(detailHas('applicationId', applicationId));
  if (!address) return query;
  return query.where((record) =>
    record.or([
      detailHas('address', address),
      record('sourceIp', 'in', [address, `::ffff:${address}`]).and(
        record.not(detailHas('address')),
      ),
    ]),
  );
}

async function unreadSignIns(context: ReadContext, filter: SignInFilter): Promise<RecordQuery> {
  const last = filter.before
    ? await matchingRecords(context, {})
        .select(['at', 'sequence'])
        .where('sequence', '=', filter.before)
        .executeTakeFirst()
    : undefined;
  if (!last) return indexedSignIns(context, filter);
  // With one upper bound, the database starts from the right place in its index.
  const endDate = last.at > Date.parse(filter.endDate ?? '') ? filter.endDate : undefined;
  const earlier = sql<SqlBool>`(at, sequence) < (${last.at}, ${last.sequence})`;
  return indexedSignIns(context, { ...filter, endDate }).where(earlier);
}

export async function pageOfSignIns(
  context: ReadContext,
  given: SignInFilter,
): Promise<OutputOf<typeof signInLog.list>> {
  const filter = await withTimes(context, given);
  const { pageSize, applicationId, address } = filter;
  let unread = await unreadSignIns(context, filter);
  const farthest =
    (applicationId ?? address)
      ? await unread
          .select(['at', 'sequence'])
          .orderBy('at', 'desc')
          .orderBy('sequence', 'desc')
          .limit(1)
          .offset(mostReadForOnePage)
          .executeTakeFirst()
      : undefined;
  if (farthest) {
    unread = await unreadSignIns(context, { ...filter, startDate: isoTime(farthest.at) });
    unread = unread.where(sql<SqlBool>`(at, sequence) >= (${farthest.at}, ${farthest.sequence})`);
  }

  const found = await newestOf(narrowed(unread, filter), pageSize + 1);
  const rows = found.slice(0, pageSize).map(presentSignIn);
  if (found.length > pageSize)
    return { rows, next: rows.at(-1)?.sequence ?? null, searchedBackTo: null };
  return {
    rows,
    next: farthest?.sequence ?? null,
    searchedBackTo: farthest ? isoTime(farthest.at) : null,
  };
}
