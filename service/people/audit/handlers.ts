import { audit } from '#contract/people/audit';
import { refusal } from '#contract/platform/core';
import { findUser } from '#service/people/users';
import {
  handle,
  startJob,
  verifyChain,
  type ChainVerdict,
  type Handler,
  type JobKind,
} from '#service/platform/core';
import { presentJob } from '#service/platform/jobs';
import { pageOfRecords, presentRecord, recordNumbered } from './records.ts';

export const verifyJob: JobKind<null, ChainVerdict> = {
  name: 'verifyAudit',
  permission: 'audit.view',
  async run(job) {
    const report = await verifyChain(job.read(), (progress) => job.progress(progress));
    await job.progress({ report });
  },
  ended(context, { report }) {
    if (!report) return;
    const { records: checked, intact, brokenAt } = report;
    context.audit({
      event: 'auditVerified',
      failure: intact ? undefined : 'chainBroken',
      detail: { checked, brokenAt },
    });
  },
};

export const auditHandlers: Handler[] = [
  handle(audit.list, (filter, context) => pageOfRecords(context, filter)),

  handle(audit.history, async ({ uniqueUserId, ...cursor }, context) => {
    const { id } = await findUser(context, uniqueUserId);
    return pageOfRecords(context, { subjectId: id, ...cursor });
  }),

  handle(audit.get, async ({ sequence }, context) => {
    const record = await recordNumbered(context, sequence);
    if (!record) throw refusal('recordNotFound');
    return presentRecord(record);
  }),

  handle(audit.verify, async (_, context) =>
    presentJob(context, await startJob(context, verifyJob, null)),
  ),
];
