import { changedCount } from '#contract/people/users';
import { imageInput } from '#contract/platform/branding';
import {
  clearable,
  id,
  line,
  message,
  operations,
  paging,
  rowsOf,
  z,
} from '#contract/platform/core';
import { applicationSchema, applicationStatus, assignmentSchema } from './application.ts';
import { applicationKind, applicationSettings } from './kinds/index.ts';
import { verificationRequest, verificationStep } from './verification.ts';

export const oneApplication = z.strictObject({ applicationId: id });

const applicationFields = z.strictObject({
  name: line(128).min(1),
  description: clearable(line(300)),
  isForEveryone: z.boolean().optional(),
  categoryId: clearable(id),
  icon: imageInput,
  /** Given whole. The kind cannot be changed later. */
  settings: applicationSettings.default({ kind: 'api' }),
});

const someIds = z.array(id).max(1000).default([]);

const assignees = oneApplication
  .extend({ uniqueUserIdList: someIds, groupIds: someIds })
  .refine(({ uniqueUserIdList, groupIds }) => uniqueUserIdList.length + groupIds.length > 0, {
    path: ['uniqueUserIdList'],
    error: message('fields', 'nobodyNamed'),
  });

const shownOnce = { applicationKey: z.string(), applicationSecret: z.string() };

export const applications = operations('applications', {
  list: {
    route: 'POST /api/GetApplications',
    summary: 'Search applications by name and description, of any kind or of one',
    access: { audience: 'member', permission: 'applications.view' },
    input: z.strictObject({
      search: line(254).nullish(),
      kind: applicationKind.optional(),
      categoryId: id.optional(),
      ...paging,
    }),
    output: rowsOf(applicationSchema),
  },
  get: {
    route: 'GET /api/GetApplication/{applicationId}',
    summary: 'One application',
    access: { audience: 'member', permission: 'applications.view' },
    input: oneApplication,
    output: applicationSchema,
  },
  icon: {
    route: 'GET /api/GetApplicationIcon/{applicationId}',
    summary: "An application's icon, as a `data:` address",
    access: { audience: 'member' },
    input: oneApplication,
    output: z.object({ icon: z.string().nullable() }),
  },
  add: {
    route: 'POST /api/AddApplication',
    summary: 'Add an application. Its secret is shown this once',
    access: { audience: 'person', permission: 'applications.add' },
    audit: 'applicationAdded',
    needsFreshFactor: true,
    input: applicationFields,
    output: applicationSchema.extend(shownOnce),
  },
  edit: {
    route: 'POST /api/UpdateApplication',
    summary: 'Change an application. What is left out stays as it is',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'applicationEdited',
    input: applicationFields
      .partial()
      .extend({ ...oneApplication.shape, settings: applicationSettings.optional() }),
    output: applicationSchema,
  },
  setStatus: {
    route: 'POST /api/changeapplicationstatus',
    summary: 'Activate or deactivate an application',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'applicationEdited',
    input: oneApplication.extend({ status: applicationStatus }),
    output: applicationSchema,
  },
  delete: {
    route: 'POST /api/DeleteApplication',
    summary: 'Delete an application that no policy names',
    access: { audience: 'member', permission: 'applications.delete' },
    audit: 'applicationDeleted',
    input: oneApplication,
  },
  credential: {
    route: 'GET /api/GetApplicationCredential/{applicationId}',
    summary: "An application's key, how its secret ends, and the address that it calls",
    access: { audience: 'member', permission: 'applications.view' },
    input: oneApplication,
    output: z.object({
      applicationKey: z.string(),
      secretEnding: z.string(),
      secretSetAt: z.string(),
      url: z.string(),
      /** False when only the service's own computer can call that address. */
      isReachable: z.boolean(),
    }),
  },
  resetSecret: {
    route: 'POST /api/ResetApplicationCredential',
    summary: "Replace an application's secret with one that is shown this once",
    access: { audience: 'person', permission: 'applications.edit' },
    audit: 'applicationSecretReset',
    needsFreshFactor: true,
    input: oneApplication,
    output: z.object(shownOnce),
  },
  assignments: {
    route: 'POST /api/GetApplicationAssignments',
    summary: 'The groups, and then the people, that have been given an application',
    access: { audience: 'member', permission: 'applications.view' },
    input: oneApplication.extend(paging),
    output: rowsOf(assignmentSchema),
  },
  assign: {
    route: 'POST /api/AssignApplication',
    summary: 'Give an application to people and groups',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'applicationAssigned',
    input: assignees,
    output: changedCount,
  },
  unassign: {
    route: 'POST /api/UnassignApplication',
    summary: 'Take an application away from people and groups',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'applicationUnassigned',
    input: assignees,
    output: changedCount,
  },
  verify: {
    route: 'POST /Auth/VerifyAuth',
    summary:
      "One step of an application's sign-in, by its key and secret. It ends in who was verified, and starts no session",
    access: { audience: 'anyone' },
    audit: 'signIn',
    bridge: 'mainOnly',
    input: verificationRequest,
    output: verificationStep,
  },
});
