import { evidence } from '#contract/epcs';
import { matchingRecords, newestOf, pageOfRecords, recordTable } from '#service/people/audit';
import { subjectOf } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import { countOf, handle, isoTime, type Handler } from '#service/platform/core';
import { exportable } from '#service/platform/exports';
import { signaturesOn } from '../approvals/lists.ts';
import { presentSuspension, suspensionsByAge } from '../approvals/suspensions.ts';
import { findEntry } from '../roster/prescriber.ts';
import { circumstancesOf, presentEntry } from '../roster/standing.ts';
import { epcsLog } from './analysis.ts';
import { witnessedFactorsOf } from './factor-history.ts';

const mostInPack = 2000;

const accountEvents = [
  'userDeactivated',
  'userActivated',
  'userOffboarded',
  'userDeleted',
  'userRestored',
  'userErased',
] as const;

export const epcsLogExport = exportable(evidence.log, 'epcs-audit-log', (context, filter) =>
  recordTable(context, { ...filter, ...epcsLog }),
);

export const recordHandlers: Handler[] = [
  handle(evidence.log, (filter, context) => pageOfRecords(context, { ...filter, ...epcsLog })),

  handle(evidence.pack, async ({ uniqueUserId: subjectId }, context) => {
    const [entry, around] = [await findEntry(context, subjectId), await circumstancesOf(context)];
    const checks = (outcome: 'success' | 'failure') =>
      matchingRecords(context, { subjectId, event: 'epcsChecked', outcome });
    const among = [...epcsLog.among.filter((event) => event !== 'epcsChecked'), ...accountEvents];
    const lists = await context.db
      .selectFrom('approvalLists')
      .selectAll()
      .where('state', '=', 'granted')
      .where('userIds', 'like', `%"${subjectId}"%`)
      .orderBy('begunAt')
      .execute();
    const suspensions = await suspensionsByAge(context).where('userId', '=', subjectId).execute();
    return {
      companyName: (await readCompany(context)).name,
      mode: around.rules?.mode ?? null,
      madeAt: isoTime(context.now),
      prescriber: presentEntry(entry, around),
      tokenModels: around.rules?.tokenModels ?? [],
      factors: await witnessedFactorsOf(context, subjectId),
      grants: lists.map((list) => ({ listId: list.id, signatures: signaturesOn(list) })),
      suspensions: await Promise.all(suspensions.map((row) => presentSuspension(context, row))),
      records: (
        await newestOf(matchingRecords(context, { subjectId, among }), mostInPack)
      ).reverse(),
      passedChecks: await countOf(checks('success')),
      refusedChecks: await countOf(checks('failure')),
    };
  }),

  handle(evidence.notePackSaved, async ({ uniqueUserId }, context) => {
    context.audit({ subject: subjectOf((await findEntry(context, uniqueUserId)).user) });
  }),
];
