import {
  bridgeSettings,
  oneApplication,
  rpaSettings,
  thickClientSettings,
  webSettings,
} from '#contract/access/applications';
import { id, line, operations, z } from '#contract/platform/core';
import { challengeSchema } from '#contract/sign-in/factors';
import { launcherEntrySchema } from './entry.ts';

const access = { audience: 'person' } as const;

export const launchRequest = oneApplication.extend({ actingFor: id.optional() });

/** A password is never trimmed or altered. */
const credential = z.strictObject({
  userName: line(254).min(1),
  password: z.string().min(1).max(1024),
});

export type Credential = z.output<typeof credential>;

/** The application's policy wants one of these, which `sessions.confirmIdentity` takes. */
const proofNeeded = z.object({
  state: z.literal('proofNeeded'),
  challenges: z.array(challengeSchema),
});

export type ProofNeeded = z.infer<typeof proofNeeded>;

const permit = z.object({
  state: z.literal('permitted'),
  name: z.string(),
  settings: z.discriminatedUnion('kind', [
    webSettings,
    rpaSettings,
    thickClientSettings,
    bridgeSettings,
  ]),
  /** In Lanyard, of the person that it is opened as. */
  userName: z.string(),
  credential: credential.nullable(),
});

export type Permit = z.infer<typeof permit>;

const ownApplicationSchema = z.object({
  applicationId: z.string(),
  name: z.string(),
  settings: webSettings,
});

export type OwnApplication = z.infer<typeof ownApplicationSchema>;

export const launcher = operations('launcher', {
  list: {
    route: 'POST /api/GetUserApplications',
    summary: 'What the caller can open: assigned to them, delegated to them, and their own',
    access,
    output: z.object({ rows: z.array(launcherEntrySchema) }),
  },
  address: {
    route: 'POST /api/GetLaunchAddress',
    summary: 'Where a browser begins its sign-in to an OpenID Connect or SAML application',
    access,
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: oneApplication,
    output: z.object({ url: z.string() }),
  },
  open: {
    route: 'POST /Login/AppCred',
    summary:
      'Sign in to a web, RPA, thick-client or bridge application. Stored credentials go only to an approved station',
    access,
    audit: 'signIn',
    bridge: 'mainOnly',
    input: launchRequest.extend({
      /** From the station's own policy. */
      allowedPrograms: z.array(z.string().max(4096)).max(1000).default([]),
    }),
    output: z.discriminatedUnion('state', [proofNeeded, permit]),
  },
  saveCredential: {
    route: 'POST /api/SaveVaultCredential',
    summary: "Store the caller's user name and password for a web or RPA application",
    access,
    audit: 'credentialStored',
    input: credential.extend({
      ...oneApplication.shape,
      /** As the person was shown it. If the application has moved since, nothing is stored. */
      origin: line(2000).min(1),
    }),
  },
  forgetCredential: {
    route: 'POST /api/DeleteVaultCredential',
    summary: 'Destroy what the caller has stored for an application',
    access,
    audit: 'credentialForgotten',
    input: oneApplication,
  },
  getOwn: {
    route: 'GET /api/GetUserWebApplication/{applicationId}',
    summary: 'A web application that the caller added',
    access,
    input: oneApplication,
    output: ownApplicationSchema,
  },
  saveOwn: {
    route: 'POST /api/SaveUserWebApplication',
    summary: "Add or change a web application of the caller's own, which nobody else sees",
    access,
    audit: 'ownApplicationSaved',
    input: z.strictObject({
      applicationId: id.optional(),
      name: line(100).min(1),
      settings: webSettings,
      /** Left out, what is stored stays, unless the origin changes. */
      credential: credential.optional(),
    }),
    output: ownApplicationSchema,
  },
  deleteOwn: {
    route: 'POST /api/DeleteUserWebApplication',
    summary: "Delete one of the caller's own web applications, with its stored credentials",
    access,
    audit: 'ownApplicationDeleted',
    input: oneApplication,
  },
});
