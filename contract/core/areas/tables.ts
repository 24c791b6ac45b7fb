/** What a change touched. The event stream carries these, and consoles reload what they show of it. */
export type Topic =
  | 'companies'
  | 'branding'
  | 'roles'
  | 'users'
  | 'groups'
  | 'stations'
  | 'factors'
  | 'sessions'
  | 'apiKeys'
  | 'badges'
  | 'messaging'
  | 'tokens'
  | 'biometrics'
  | 'phones'
  | 'passkeys'
  | 'recovery'
  | 'applications'
  | 'categories'
  | 'sso'
  | 'ldapEndpoint'
  | 'sessionReport'
  | 'policies'
  | 'delegations'
  | 'launcher'
  | 'security'
  | 'directories'
  | 'scim'
  | 'identityProviders'
  | 'epcs'
  | 'approvals'
  | 'line'
  | 'evidence'
  | 'audit'
  | 'selfService'
  | 'signInLog'
  | 'helpDesk'
  | 'notifications'
  | 'dashboard';

/** Ways to fail: the HTTP status, then the envelope's subcode. */
export type ErrorTable = Record<string, readonly [status: number, subcode: number]>;

/** Kinds of audit record. Names and numbers are stored, so neither may ever change. */
export type EventTable = Record<string, { type: number; touches: readonly Topic[] }>;
