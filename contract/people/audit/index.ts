import { oneUser } from '#contract/people/users';
import {
  auditEvents,
  id,
  line,
  operations,
  pageSize,
  period,
  periodInOrder,
  z,
  type AuditEvent,
} from '#contract/platform/core';
import { jobSchema } from '#contract/platform/jobs';

const detailValue = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const outcome = z.enum(['success', 'failure']);

export const auditRecordSchema = z.object({
  sequence: z.int(),
  at: z.string(),
  event: z.string(),
  eventType: z.int(),
  outcome,
  /** Why it failed. It may be more exact than what the caller was told. */
  reason: z.string().nullable(),
  actorKind: z.string(),
  actorId: z.string().nullable(),
  actorName: z.string(),
  subjectId: z.string().nullable(),
  subjectName: z.string().nullable(),
  sourceIp: z.string().nullable(),
  /** The console that it was done at: its name, and the start of its key's fingerprint. */
  station: z.string().nullable(),
  detail: z.record(z.string(), detailValue),
  changes: z.record(z.string(), z.object({ before: detailValue, after: detailValue })),
});

export type AuditRecord = z.infer<typeof auditRecordSchema>;

/** Paged by key and newest first, so that a late page costs no more than the first. */
const cursor = { before: z.int().min(1).optional(), pageSize };

const auditPage = z.object({
  rows: z.array(auditRecordSchema),
  /** The `before` of the next page, or null on the last. */
  next: z.int().nullable(),
});

const auditFilter = z
  .strictObject({
    ...period,
    actorId: id.optional(),
    /** Of a person, or of whatever else a record is about. */
    subjectId: line(64).min(1).optional(),
    event: z.enum(Object.keys(auditEvents) as AuditEvent[]).optional(),
    outcome: outcome.optional(),
    ...cursor,
  })
  .refine(...periodInOrder);

export type AuditFilter = z.output<typeof auditFilter>;

export const chainVerdict = z.object({
  records: z.int(),
  intact: z.boolean(),
  /** The first record that is altered, out of place or missing. */
  brokenAt: z.int().optional(),
});

export const audit = operations('audit', {
  list: {
    route: 'POST /api/GetAuditLog',
    summary: "The company's audit log",
    access: { audience: 'member', permission: 'audit.view' },
    input: auditFilter,
    output: auditPage,
  },
  get: {
    route: 'POST /api/GetAuditLogDetails',
    summary: 'One record',
    access: { audience: 'member', permission: 'audit.view' },
    input: z.strictObject({ sequence: z.int().min(1) }),
    output: auditRecordSchema,
  },
  verify: {
    route: 'POST /api/VerifyAuditLog',
    summary: 'Check the whole chain. The job reports `records`, `intact` and `brokenAt`',
    access: { audience: 'member', permission: 'audit.view' },
    audit: 'auditVerified',
    output: jobSchema,
  },
  history: {
    route: 'POST /api/GetUserHistory',
    summary: 'The records about one person',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser.extend(cursor),
    output: auditPage,
  },
});
