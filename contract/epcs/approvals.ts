import { oneUser } from '#contract/people/users';
import { id, line, operations, z } from '#contract/platform/core';
import {
  askedSchema,
  laterDateSchema,
  newFactorSchema,
  prescriberSchema,
  stampSchema,
  suspensionReason,
} from './prescriber.ts';
import { named, seat, twoAnswers } from './rules.ts';

export const mostOnList = 500;

export const listSchema = z.object({
  listId: z.string(),
  prescribers: z.array(prescriberSchema),
  signatures: z.array(stampSchema.extend({ seat })),
  /** The seats that have yet to sign, in order. */
  remaining: z.array(seat),
});

export type ApprovalList = z.infer<typeof listSchema>;

export const suspensionSchema = z.object({
  suspensionId: z.string(),
  ...named.shape,
  reason: suspensionReason,
  note: z.string().nullable(),
  made: stampSchema,
  countersigned: stampSchema.nullable(),
});

export type Suspension = z.infer<typeof suspensionSchema>;

/** A seat holder's own new factors, a prescriber's new signing factors, or later expiry dates. */
export const changeKind = z.enum(['seatFactors', 'factors', 'dates']);

export const changeSchema = askedSchema.extend({
  kind: changeKind,
  ...named.shape,
  version: z.int(),
  factors: z.array(newFactorSchema),
  dates: z.array(laterDateSchema.extend({ was: z.string().nullable() })),
  /** Whether the caller's signature would add to it. */
  mayApprove: z.boolean(),
});

export type Change = z.infer<typeof changeSchema>;

/** The permission is not enough: each of these needs a seat too. */
const bySeat = { audience: 'person', permission: 'epcs.approve' } as const;
const note = line(500).min(1);

export const approvals = operations('approvals', {
  queue: {
    route: 'GET /api/GetEpcsApprovals',
    summary:
      'Who is ready for approval, the lists that are being signed, and what waits for a second person',
    access: { audience: 'member', permission: 'epcs.view' },
    output: z.object({
      ready: z.array(prescriberSchema),
      lists: z.array(listSchema),
      suspensions: z.array(suspensionSchema),
      changes: z.array(changeSchema),
      order: z.array(seat),
      ownSeats: z.array(seat),
      /** Those who hold a seat in which they could not sign a list that they were on. */
      signerIds: z.array(z.string()),
    }),
  },
  beginList: {
    route: 'POST /api/BeginApprovalList',
    summary: 'Give the first signature to some prescribers, each at the version that was shown',
    access: bySeat,
    audit: 'listSigned',
    input: z.strictObject({
      prescribers: z
        .array(oneUser.extend({ version: z.int() }))
        .min(1)
        .max(mostOnList),
      answers: twoAnswers,
    }),
    output: z.object({ listId: z.string() }),
  },
  signList: {
    route: 'POST /api/SignApprovalList',
    summary: 'Give the next signature, after the number that were shown. The last grants signing',
    access: bySeat,
    audit: 'listSigned',
    input: z.strictObject({ listId: id, signatures: z.int(), answers: twoAnswers }),
    output: z.object({ isGranted: z.boolean() }),
  },
  rejectList: {
    route: 'POST /api/RejectApprovalList',
    summary: 'Void a list, with a reason',
    access: bySeat,
    audit: 'listVoided',
    input: z.strictObject({ listId: id, note }),
  },
  approveChange: {
    route: 'POST /api/ApproveEpcsChange',
    whileSwitched: 'refused',
    summary:
      'Stand behind a change, at the version that was shown. `isDone` says whether that was enough',
    // An enroller may confirm a fellow seat holder's factors.
    access: { audience: 'person', permission: 'epcs.view' },
    audit: 'changeApproved',
    input: oneUser.extend({ kind: changeKind, version: z.int(), answers: twoAnswers }),
    output: z.object({ isDone: z.boolean() }),
  },
  rejectChange: {
    route: 'POST /api/RejectEpcsChange',
    summary: "Turn down a prescriber's new factors or later dates, with a reason",
    access: bySeat,
    audit: 'changeRejected',
    input: oneUser.extend({ kind: changeKind.exclude(['seatFactors']), note }),
  },
  suspend: {
    route: 'POST /api/SuspendPrescriber',
    summary: "Stop a prescriber's signing at once",
    access: { audience: 'member', permission: 'epcs.suspend' },
    audit: 'signingSuspended',
    input: oneUser.extend({ note }),
  },
  suspendOwn: {
    route: 'POST /api/SuspendMyPrescribing',
    summary: 'The same, by the prescriber',
    access: { audience: 'person' },
    audit: 'signingSuspended',
    input: z.strictObject({ note }),
  },
  countersign: {
    route: 'POST /api/CountersignSuspension',
    summary: 'Confirm a suspension, as a second person',
    access: bySeat,
    audit: 'suspensionCountersigned',
    input: z.strictObject({ suspensionId: id, answers: twoAnswers }),
  },
});
