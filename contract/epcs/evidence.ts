import { audit, auditRecordSchema } from '#contract/people/audit';
import { oneUser } from '#contract/people/users';
import { line, operations, paging, rowsOf, z } from '#contract/platform/core';
import { factorName } from '#contract/sign-in/factors';
import { listSchema, suspensionSchema } from './approvals.ts';
import { prescriberSchema, prescriberState, stampSchema } from './prescriber.ts';
import { mode, named, rulesInput } from './rules.ts';

export const incidentKind = z.enum([
  'refusedSigning',
  'refusedChanges',
  'accessChanges',
  'interference',
  'hostStaff',
]);

export type IncidentKind = z.infer<typeof incidentKind>;

export const mostFindingsShown = 500;

export const analysisSchema = z.object({
  /** In the company's time zone. */
  day: z.string(),
  counts: z.record(incidentKind, z.int()),
  /** Null for a day with nothing to look into, and for today, which is still being counted. */
  dueOn: z.string().nullable(),
  signOff: stampSchema.extend({ note: z.string(), isIncident: z.boolean() }).nullable(),
});

export type Analysis = z.infer<typeof analysisSchema>;

const text = z.string().nullable();

export const physicianLineSchema = named.extend({
  userName: z.string(),
  emrId: text,
  npi: text,
  /** Null for a member of the physician group who is not on the roster. */
  state: prescriberState.nullable(),
  grantedAt: text,
  lastCheckAt: text,
  mismatch: z.enum(['notOnRoster', 'notInGroup', 'noEmrId', 'neverChecked']).nullable(),
});

export type PhysicianLine = z.infer<typeof physicianLineSchema>;

export const enrollerLineSchema = named.extend({
  holdsSeat: z.boolean(),
  proofed: z.int(),
  attested: z.int(),
  /** Of those whom they proofed: not yet attested by anyone, and signing now. */
  unfinished: z.int(),
  active: z.int(),
});

export type EnrollerLine = z.infer<typeof enrollerLineSchema>;

/** A factor that was attested, as the log has it. */
export const witnessedFactorSchema = z.object({
  factor: factorName,
  label: z.string(),
  model: text,
  /** The FIPS certificate or the laboratory's report that was on record for it then. */
  certificate: text,
  witness: stampSchema,
  /** Null for one that never counted. */
  countedFrom: text,
  end: z
    .object({
      at: z.string(),
      because: z.enum(['removed', 'offboarded', 'deleted', 'certificateWithdrawn']),
    })
    .nullable(),
});

export type WitnessedFactor = z.infer<typeof witnessedFactorSchema>;

export const packSchema = z.object({
  companyName: z.string(),
  mode: mode.nullable(),
  madeAt: z.string(),
  prescriber: prescriberSchema,
  tokenModels: rulesInput.shape.tokenModels,
  factors: z.array(witnessedFactorSchema),
  grants: z.array(listSchema.pick({ listId: true, signatures: true })),
  suspensions: z.array(suspensionSchema),
  /** Oldest first, without the signing checks, which are counted. */
  records: z.array(auditRecordSchema),
  passedChecks: z.int(),
  refusedChecks: z.int(),
});

export type EvidencePack = z.infer<typeof packSchema>;

const toView = { audience: 'member', permission: 'epcs.view' } as const;
const { startDate, endDate } = audit.list.input.shape;

export const evidence = operations('evidence', {
  log: {
    route: 'POST /api/GetEpcsAuditLog',
    summary: 'The records of the audit log that concern EPCS',
    access: toView,
    input: audit.list.input,
    output: audit.list.output,
  },
  analyses: {
    route: 'POST /api/GetDailyAnalyses',
    summary: "Each day's analysis of the trail, newest first, beginning with today so far",
    access: toView,
    input: z.strictObject(paging),
    output: rowsOf(analysisSchema),
  },
  findings: {
    route: 'POST /api/GetDailyFindings',
    summary: "The newest of the records that one of a day's counts stands for",
    access: toView,
    input: z.strictObject({ day: z.iso.date(), kind: incidentKind }),
    output: z.object({ rows: z.array(auditRecordSchema) }),
  },
  signOff: {
    route: 'POST /api/SignOffDailyAnalysis',
    summary: "Say that a day's findings have been read, and whether they are an incident to report",
    access: { audience: 'person', permission: 'epcs.approve' },
    needsFreshFactor: true,
    audit: 'analysisSignedOff',
    input: z.strictObject({ day: z.iso.date(), note: line(1000).min(1), isIncident: z.boolean() }),
  },
  physicians: {
    route: 'POST /api/GetEMRPhysicianReport',
    summary: 'The roster, held against the physician group and the EMR ids. Mismatches come first',
    access: toView,
    input: z.strictObject(paging),
    output: rowsOf(physicianLineSchema),
  },
  enrollers: {
    route: 'POST /api/GetEnrollerReconcilationDetails',
    summary: 'What each enroller has witnessed, and what came of it',
    access: toView,
    input: z.strictObject({ startDate, endDate, ...paging }),
    output: rowsOf(enrollerLineSchema),
  },
  pack: {
    route: 'GET /api/GetEvidencePack/{uniqueUserId}',
    summary: 'All that is on record of one prescriber',
    access: toView,
    input: oneUser,
    output: packSchema,
  },
  notePackSaved: {
    route: 'POST /api/NoteEvidenceSaved',
    summary: 'Record that a console has saved a pack as a file',
    access: toView,
    audit: 'evidenceSaved',
    input: oneUser,
  },
});
