import { ipAddress } from '#contract/access/applications';
import { oneUser } from '#contract/people/users';
import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';
import { jobSchema, storedFile, uploadPart } from '#contract/platform/jobs';
import { factorName } from '#contract/sign-in/factors';
import { detailsInput, newFactorSchema, prescriberSchema, prescriberState } from './prescriber.ts';
import { answerSchema, facility, rulesInput, setUpSchema, twoAnswers } from './rules.ts';

const toView = { audience: 'member', permission: 'epcs.view' } as const;
const toEnrol = { audience: 'member', permission: 'epcs.enrol' } as const;
const toSign = { audience: 'person', permission: 'epcs.approve' } as const;
const application = z.object({ applicationId: z.string(), name: z.string() });
const mapping = z.object({
  emrId: z.string(),
  uniqueUserId: z.string().nullable(),
  userName: z.string().nullable(),
});

export const epcs = operations('epcs', {
  setUp: {
    route: 'GET /api/GetEpcsCompanySettings',
    summary: 'The EPCS rules and settings, and what is still missing',
    access: toView,
    output: setUpSchema,
  },
  saveSettings: {
    route: 'POST /api/Settings/saveEpcsCompanySettings',
    summary: 'Change the facilities or the two groups. What is left out stays as it is',
    access: { audience: 'member', permission: 'epcs.manage' },
    audit: 'epcsSettingsChanged',
    input: z
      .strictObject({
        facilities: z.array(facility).max(200),
        enrollerGroupId: id,
        physicianGroupId: id,
      })
      .partial(),
  },
  appoint: {
    route: 'POST /api/SetFirstEpcsRules',
    summary:
      'Choose the mode, the first holders of the seats and the factors that count. It works once',
    access: { audience: 'person', permission: 'owners.manage' },
    needsFreshFactor: true,
    audit: 'epcsRulesChanged',
    input: rulesInput,
  },
  propose: {
    route: 'POST /api/ProposeEpcsRules',
    summary: 'Propose other rules. Nothing changes until a second person confirms them',
    access: toSign,
    audit: 'epcsRulesProposed',
    input: z.strictObject({ rules: rulesInput, answers: twoAnswers }),
  },
  confirm: {
    route: 'POST /api/ConfirmEpcsRules',
    summary: 'Confirm the proposal, which voids the lists that are being signed',
    access: toSign,
    audit: 'epcsRulesChanged',
    input: z.strictObject({ proposalId: id, answers: twoAnswers }),
  },
  dropProposal: {
    route: 'POST /api/DropEpcsProposal',
    summary: 'Withdraw or reject the proposal',
    access: toSign,
    audit: 'epcsProposalDropped',
    input: z.strictObject({ proposalId: id }),
  },

  roster: {
    route: 'POST /api/GetPrescribers',
    summary: 'The roster by name, with how many are in each state',
    access: toView,
    input: z.strictObject({
      search: line(200).default(''),
      state: prescriberState.optional(),
      ...paging,
    }),
    output: rowsOf(prescriberSchema).extend({ counts: z.record(prescriberState, z.int()) }),
  },
  prescriber: {
    route: 'GET /api/GetPrescriber/{uniqueUserId}',
    summary: 'One prescriber, or null for someone who is not on the roster',
    access: toView,
    input: oneUser,
    output: z.object({ prescriber: prescriberSchema.nullable() }),
  },
  own: {
    route: 'GET /api/GetMyPrescribing',
    summary: 'The same, for the signed-in person',
    access: { audience: 'person' },
    output: z.object({ prescriber: prescriberSchema.nullable() }),
  },
  savePrescriber: {
    route: 'POST /api/SavePrescriber',
    summary: 'Put someone on the roster, or replace their details. It never grants signing',
    access: toEnrol,
    audit: 'prescriberEdited',
    planFeature: 'epcs',
    input: oneUser.extend(detailsInput.shape),
    output: prescriberSchema,
  },
  removePrescriber: {
    route: 'POST /api/RemovePrescriber',
    summary: 'Take someone off the roster who was never proofed',
    access: toEnrol,
    audit: 'prescriberRemoved',
    input: oneUser,
  },
  upload: {
    route: 'POST /api/UploadPrescriberFile',
    summary: 'Send a CSV, TSV or xlsx roster, in parts of up to 512 KB',
    access: toEnrol,
    audit: 'fileUploaded',
    input: uploadPart,
    output: storedFile,
  },
  startImport: {
    route: 'POST /api/ImportPrescribers',
    summary: 'Import the file, or preview that. The job reports `counts` and `examples`',
    access: toEnrol,
    audit: 'prescriberImportStarted',
    planFeature: 'epcs',
    input: z.strictObject({ fileId: id, dryRun: z.boolean().default(false) }),
    output: jobSchema,
  },
  checkEmrIds: {
    route: 'POST /api/CheckUserEmrMapping',
    summary: 'Whose each of these EMR ids is',
    access: toView,
    input: z.strictObject({ emrIds: z.array(line(100).min(1)).min(1).max(1000) }),
    output: z.object({ rows: z.array(mapping) }),
  },
  emrIds: {
    route: 'GET /api/getUserMappingEmrIds',
    summary: 'Every EMR id that is mapped to someone',
    access: toView,
    output: z.object({ rows: z.array(mapping) }),
  },

  tryCheck: {
    route: 'POST /api/TryEpcsCheck',
    summary:
      'What an EMR would be told if a person gave these two factors rightly. By default it is the EMR that last asked, from this address',
    access: toView,
    input: oneUser.extend({
      factors: z.tuple([factorName, factorName]),
      applicationId: id.optional(),
      address: ipAddress.optional(),
    }),
    output: z.object({
      refusal: z.object({ error: z.string(), message: z.string() }).nullable(),
      application: application.nullable(),
      /** All that could ask. */
      applications: z.array(application),
    }),
  },
  ownNewFactors: {
    route: 'GET /api/GetMyNewEpcsFactors',
    summary: "The signed-in person's factors that wait for their word, and those that can give it",
    access: { audience: 'person' },
    output: z.object({ rows: z.array(newFactorSchema), by: z.array(factorName) }),
  },
  vouchOwn: {
    route: 'POST /api/AcceptMyEpcsFactors',
    summary: 'Say that the new factors which were shown are your own, with one that already counts',
    access: { audience: 'person' },
    audit: 'changeApproved',
    input: answerSchema.extend({ shown: z.array(line(400)).min(1).max(100) }),
  },
  checkOwn: {
    route: 'POST /api/TestMyEpcsFactors',
    summary: "Put the signed-in person's real answers through the EMR's check. It signs nothing",
    access: { audience: 'person' },
    audit: 'factorTested',
    input: z.strictObject({ answers: twoAnswers }),
  },
});
