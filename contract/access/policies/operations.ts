import { userSchema } from '#contract/people/users';
import { id, operations, paging, rowsOf, z } from '#contract/platform/core';
import { storedFile, uploadPart } from '#contract/platform/jobs';
import { name, setOf } from './fields.ts';
import { countryFileSchema, networkFields, networkSchema } from './networks.ts';
import { policySchema, ruleFields, rulePosition, ruleSchema, whichPolicy } from './rules.ts';
import { trialQuestion, trialSchema } from './trial.ts';
import { workflowFields, workflowSchema } from './workflows.ts';

const viewer = { audience: 'member', permission: 'policies.view' } as const;
const editor = { audience: 'member', permission: 'policies.edit' } as const;

export const policies = operations('policies', {
  networks: {
    route: 'POST /api/GetNetworkList',
    summary: 'Every network, and the country file',
    access: viewer,
    output: z.object({
      rows: z.array(networkSchema),
      countryFile: countryFileSchema.nullable(),
      /** The caller's, as the service sees it. */
      yourAddress: z.string(),
    }),
  },
  saveNetwork: {
    route: 'POST /api/SaveNetworkPolicy',
    summary: 'Add a network, or replace one',
    access: editor,
    audit: 'networkSaved',
    input: networkFields,
    output: networkSchema,
  },
  deleteNetwork: {
    route: 'POST /api/DeleteNetwork',
    summary: 'Delete a network that no rule names',
    access: editor,
    audit: 'networkDeleted',
    input: z.strictObject({ networkId: id }),
  },
  uploadCountryFile: {
    route: 'POST /api/UploadCountryFile',
    summary: 'Send a MaxMind database of up to 100 MB, in parts of up to 512 KB',
    access: editor,
    audit: 'fileUploaded',
    input: uploadPart,
    output: storedFile,
  },
  setCountryFile: {
    route: 'POST /api/SetCountryFile',
    summary: 'Check an uploaded database, and take countries from it from now on',
    access: editor,
    audit: 'countryFileSet',
    input: z.strictObject({ fileId: id }),
    output: countryFileSchema,
  },
  removeCountryFile: {
    route: 'POST /api/DeleteCountryFile',
    summary: 'Delete the country file, once no network names a country',
    access: editor,
    audit: 'countryFileRemoved',
  },

  workflows: {
    route: 'POST /api/GetWorkflowDetails',
    summary: 'Every workflow',
    access: viewer,
    output: z.object({
      rows: z.array(workflowSchema),
      /** The factors that the company has no provider for. */
      unavailable: z.array(z.string()),
    }),
  },
  saveWorkflow: {
    route: 'POST /api/AddWorkFlow',
    summary: 'Add a workflow, or replace one',
    access: editor,
    audit: 'workflowSaved',
    input: workflowFields,
    output: workflowSchema,
  },
  deleteWorkflow: {
    route: 'POST /api/DeleteWorkflow',
    summary: 'Delete a workflow that no rule demands',
    access: editor,
    audit: 'workflowDeleted',
    input: z.strictObject({ workflowId: id }),
  },

  list: {
    route: 'POST /api/GetNewPolicy',
    summary: 'The global policy, and then those of applications',
    access: viewer,
    output: z.object({ rows: z.array(policySchema) }),
  },
  save: {
    route: 'POST /api/SaveNewPolicy',
    summary: 'Add a policy for some applications, or change its name and applications',
    access: editor,
    audit: 'policySaved',
    input: z.strictObject({ policyId: id.optional(), name, applicationIds: setOf(id, 200) }),
    output: policySchema,
  },
  delete: {
    route: 'POST /api/DeleteNewPolicy',
    summary: 'Delete a policy that governs no application, with its rules',
    access: editor,
    audit: 'policyDeleted',
    input: z.strictObject({ policyId: id }),
  },

  rules: {
    route: 'POST /api/GetPolicyRules',
    summary: "A policy's rules, in the order in which they are read",
    access: viewer,
    input: z.strictObject(whichPolicy),
    output: z.object({ rows: z.array(ruleSchema) }),
  },
  saveRule: {
    route: 'POST /api/SavePolicyRules',
    summary: 'Add a rule to a policy, or replace one',
    access: editor,
    audit: 'ruleSaved',
    input: ruleFields,
    output: ruleSchema,
  },
  moveRule: {
    route: 'POST /api/MovePolicyRule',
    summary: 'Give a rule another position in its policy',
    access: editor,
    audit: 'ruleMoved',
    input: z.strictObject({ ruleId: id, position: rulePosition }),
  },
  deleteRule: {
    route: 'POST /api/DeletePolicyRule',
    summary: 'Delete a rule',
    access: editor,
    audit: 'ruleDeleted',
    input: z.strictObject({ ruleId: id }),
  },

  try: {
    route: 'POST /api/TryPolicy',
    summary: 'What would happen to a sign-in, and which rule would decide. It changes nothing',
    access: viewer,
    input: trialQuestion,
    output: trialSchema,
  },

  administrators: {
    route: 'POST /api/GetUnprotectedAdministrators',
    summary:
      'The active administrators with no second factor, and whether the embedded console demands one too',
    access: viewer,
    input: z.strictObject(paging),
    output: rowsOf(userSchema).extend({ isDemanded: z.boolean() }),
  },
  demandOfAdministrators: {
    route: 'POST /api/DemandAdministratorSecondFactor',
    summary:
      'Demand a second factor of administrators at the embedded console too, as everywhere else',
    access: editor,
    audit: 'administratorDemandSet',
    input: z.strictObject({ isDemanded: z.boolean() }),
  },
});
