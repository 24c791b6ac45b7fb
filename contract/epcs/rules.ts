import { auditRecordSchema } from '#contract/people/audit';
import { id, line, message, z } from '#contract/platform/core';
import { factorAnswer, factorName } from '#contract/sign-in/factors';
import { isDeaNumber } from './numbers.ts';

export const deaNumber = line(20).toUpperCase().refine(isDeaNumber, message('fields', 'deaNumber'));

export const mode = z.enum(['institution', 'practice']);

export type Mode = z.infer<typeof mode>;

export const seat = z.enum(['proof', 'approve', 'enter', 'execute']);

export type Seat = z.infer<typeof seat>;

/** Who must sign a list before it grants anything, in order. Each is a different person. */
export const signingOrder: Record<Mode, Seat[]> = {
  institution: ['approve', 'approve', 'enter', 'execute'],
  practice: ['enter', 'execute'],
};

const tokenModel = z.strictObject({ model: line(200).min(1), certificate: line(100).min(1) });

const laboratoryReport = z.strictObject({
  engine: line(60).min(1),
  laboratory: line(200).min(1),
  reference: line(200).min(1),
});

/** All of these take two people to change. */
export const rulesInput = z.strictObject({
  mode,
  seats: z.record(seat, z.array(id).max(200)),
  tokenModels: z.array(tokenModel).max(100),
  laboratoryReports: z.array(laboratoryReport).max(20),
});

export type Rules = z.infer<typeof rulesInput>;

export const named = z.object({ uniqueUserId: z.string(), fullName: z.string() });

export type Named = z.infer<typeof named>;

export const rulesSchema = z.object({ ...rulesInput.shape, seats: z.record(seat, z.array(named)) });

export type ShownRules = z.infer<typeof rulesSchema>;

export const facility = z.strictObject({ name: line(200).min(1), deaNumber });

export type Facility = z.infer<typeof facility>;

export const answerSchema = z.strictObject({ factor: factorName, answer: factorAnswer });

/** A signature: two factors, given in the request that it signs and good for no other. */
export const twoAnswers = z.tuple([answerSchema, answerSchema]);

export type TwoAnswers = z.infer<typeof twoAnswers>;

export const checklistItem = z.enum([
  'rules',
  'groups',
  'facility',
  'proof',
  'approve',
  'enter',
  'execute',
  'tokenModel',
  'secondFactors',
  'station',
  'roster',
  'application',
]);

export type ChecklistItem = z.infer<typeof checklistItem>;

const group = z.object({ groupId: z.string(), groupName: z.string() }).nullable();

export const setUpSchema = z.object({
  /** Null until the owner has made the first appointments. */
  rules: rulesSchema.nullable(),
  proposal: z
    .object({
      proposalId: z.string(),
      made: z.object({ byId: z.string().nullable(), by: z.string(), at: z.string() }),
      changes: auditRecordSchema.shape.changes,
    })
    .nullable(),
  facilities: z.array(z.object(facility.shape)),
  enrollerGroup: group,
  physicianGroup: group,
  checklist: z.array(
    z.object({ item: checklistItem, isDone: z.boolean(), names: z.array(z.string()) }),
  ),
  /** The makes of the tokens in stock, as `tokenModels` must name them. */
  stockedModels: z.array(z.string()),
  ownSeats: z.array(seat),
  /** Nobody has been seated yet, so an owner can set the rules alone. */
  isUnappointed: z.boolean(),
});

export type SetUp = z.infer<typeof setUpSchema>;
