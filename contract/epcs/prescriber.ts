import { rowOutcomes } from '#contract/people/imports';
import { clearable, id, line, message, z } from '#contract/platform/core';
import { storedFile } from '#contract/platform/jobs';
import { factorName } from '#contract/sign-in/factors';
import { isNpi } from './numbers.ts';
import { deaNumber, named } from './rules.ts';

export const mostPrescribers = 10_000;
export const mostRegistrations = 60;

/** Days before a registration or a licence ends. */
export const warningDays = [90, 60, 30];

const date = z.iso.date({ error: message('fields', 'dateOnly') });
const state = line(2)
  .toUpperCase()
  .regex(/^[A-Z]{2}$/, message('fields', 'stateCode'));
const orNull = (schema: z.ZodType<string, string>) =>
  clearable(schema).transform((value) => value ?? null);

export const registrationInput = z.strictObject({
  deaNumber,
  suffix: orNull(
    line(20)
      .toUpperCase()
      .regex(/^[A-Z\d-]+$/, message('fields', 'deaSuffix')),
  ),
  state: orNull(state),
  /** Its last day. */
  expiry: orNull(date),
});

export type Registration = z.output<typeof registrationInput>;

export const licenceInput = z.strictObject({
  number: line(40).min(1),
  state: orNull(state),
  expiry: orNull(date),
});

export const detailsInput = z.strictObject({
  npi: orNull(line(20).refine(isNpi, message('fields', 'npi'))),
  emrId: orNull(line(100)),
  licence: licenceInput.nullable().default(null),
  registrations: z.array(registrationInput).max(mostRegistrations),
});

export type Details = z.output<typeof detailsInput>;

const text = z.string().nullable();
export const registrationSchema = z.object({
  deaNumber: z.string(),
  suffix: text,
  state: text,
  expiry: text,
});

export const prescriberState = z.enum([
  'notStarted',
  'proofed',
  'enrolled',
  'awaitingApproval',
  'active',
  'blocked',
]);

export type PrescriberState = z.infer<typeof prescriberState>;

export const blocker = z.enum([
  'accountInactive',
  'accountLocked',
  'noRegistration',
  'registrationIncomplete',
  'registrationExpired',
  'facilityUnknown',
  'licenceExpired',
  'factorsMissing',
  'restoreUnreviewed',
]);

export type Blocker = z.infer<typeof blocker>;

export const suspensionReason = z.enum([
  'byHand',
  'factorLost',
  'registrationLapsed',
  'accountEnded',
  'detailsChanged',
]);

export type SuspensionReason = z.infer<typeof suspensionReason>;

/** Who did something, and when. */
export const stampSchema = z.object({ byId: text, by: z.string(), at: z.string() });

export type Stamp = z.infer<typeof stampSchema>;

export const photoId = z.enum(['driversLicence', 'passport', 'stateId', 'militaryId']);

export const proofingInput = z.strictObject({
  uniqueUserId: id,
  /** Of the record as it was shown. If it has changed since, the proofing is refused. */
  version: z.int().optional(),
  /** In an institution: what the enroller saw. The licence is given here if the roster lacks it. */
  photoId: photoId.optional(),
  sawLicence: z.boolean().optional(),
  sawRegistration: z.boolean().optional(),
  licence: licenceInput.optional(),
  /** In a practice: the outside provider's result. */
  provider: line(200).optional(),
  reference: line(200).optional(),
});

const proofingSchema = stampSchema.extend({
  /** The names that were witnessed. They stand for signing, whatever the account is called since. */
  fullName: z.string(),
  userName: z.string(),
  photoId: photoId.optional(),
  provider: z.string().optional(),
  reference: z.string().optional(),
});

export const credentialSchema = z.object({
  factor: factorName,
  deviceId: z.string(),
  label: z.string(),
  /** A token's make, or a biometric's engine. An enroller says it of an app or a security key. */
  model: text,
  testedAt: z.string(),
  attested: stampSchema.nullable(),
  /** It came after their first two, and neither the prescriber nor a second person has accepted it. */
  awaitsApproval: z.boolean().optional(),
});

export type Credential = z.infer<typeof credentialSchema>;

export const newFactorSchema = credentialSchema.pick({ factor: true, deviceId: true, label: true });

export type NewFactor = z.infer<typeof newFactorSchema>;

/** `number` is a DEA number with any suffix, or null for the licence. */
export const laterDateSchema = z.object({ number: text, expiry: z.string() });

export type LaterDate = z.infer<typeof laterDateSchema>;

/** A change that takes two people. `vouchers` are the seat holders who have stood behind it so far. */
export const askedSchema = z.object({ made: stampSchema, vouchers: z.array(stampSchema) });

export type Asked = z.infer<typeof askedSchema>;

export const enrolmentRecordSchema = z.object({
  proofing: proofingSchema.nullable(),
  terms: z.object({ signature: z.string(), text: z.string(), at: z.string() }).nullable(),
  credentials: z.array(credentialSchema),
  laterDates: askedSchema.extend({ dates: z.array(laterDateSchema) }).nullish(),
});

export type EnrolmentRecord = z.infer<typeof enrolmentRecordSchema> & {
  /** Devices that the prescriber accepted, with a factor that counted, before they were attested. */
  accepted?: string[];
};

export const prescriberSchema = z.object({
  ...named.shape,
  userName: z.string(),
  npi: text,
  emrId: text,
  licence: z.object({ number: z.string(), state: text, expiry: text }).nullable(),
  registrations: z.array(registrationSchema),
  ...enrolmentRecordSchema.shape,
  /** `objection` says why one does not count for signing. */
  credentials: z.array(credentialSchema.extend({ objection: text })),
  state: prescriberState,
  blockers: z.array(blocker),
  suspendedFor: suspensionReason.nullable(),
  isReadyForApproval: z.boolean(),
  warnings: z.array(z.string()),
  /** Rises with each change, so that an approval can bind what was shown. */
  version: z.int(),
  grantedAt: text,
  lastCheckAt: text,
});

export type Prescriber = z.infer<typeof prescriberSchema>;

/** A good row of a file, as it was understood. */
export interface ImportedPrescriber {
  userName: string;
  npi: string | null;
  deaNumber: string | null;
  deaSuffix: string | null;
  deaExpiry: string | null;
}

export const prescriberImportReport = z.object({
  counts: z.record(z.enum(rowOutcomes), z.int()),
  examples: z.array(
    z.object({
      line: z.int(),
      outcome: z.enum(rowOutcomes),
      userName: z.string(),
      dea: text,
      note: z.string(),
    }),
  ),
  refusedFile: storedFile.optional(),
});

export type PrescriberImportReport = z.infer<typeof prescriberImportReport>;
