import type { Updateable } from 'kysely';
import { refusal } from '#contract/platform/core';
import type { FieldMapping, Provisioning } from '#contract/sync/scim';
import type { ApplicationRow } from '#service/access/applications';
import { countOf, isoTime, sealedColumn, type ReadContext } from '#service/platform/core';

export interface Provisioner {
  applicationId: string;
  url: string;
  sealedToken: string;
  /** JSON. */
  mapping: string;
  isEnabled: number;
  sendsGroups: number;
  /** The audit record up to which changes have been sent. */
  seenSequence: number;
  /** When everyone is next gone through. Null while following changes is enough. */
  dueAt: number | null;
  /** When the next lock that was set until a time is over. */
  lockEndsAt: number | null;
  /** Nothing starts before this: a run has the claim, or the application has asked for a rest. */
  heldUntil: number;
  claim: string | null;
  failedRuns: number;
  lastRunAt: number | null;
  problem: string | null;
}

/** A person's account, or a group, in the application. */
export interface Provisioned {
  applicationId: string;
  localId: string;
  kind: 'user' | 'group';
  /** Null between asking for it and hearing that it has been made. */
  remoteId: string | null;
  isActive: number;
  /** Start now has asked for it to be sent again. */
  isStale: number;
  /** JSON: what the application was last told. */
  sent: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    provisioners: Provisioner;
    provisioned: Provisioned;
  }
}

export const tokenOwner = (applicationId: string): string => `provisioning:${applicationId}`;

export const mappingOf = ({ mapping }: Provisioner): FieldMapping =>
  JSON.parse(mapping) as FieldMapping;

export function readProvisioner({ db }: ReadContext, id: string): Promise<Provisioner | undefined> {
  const query = db.selectFrom('provisioners').selectAll();
  return query.where('applicationId', '=', id).executeTakeFirst();
}

export async function findProvisioner(context: ReadContext, id: string): Promise<Provisioner> {
  const provisioner = await readProvisioner(context, id);
  if (!provisioner) throw refusal('provisioningNotFound');
  return provisioner;
}

/** Taking the claim away stops a run that is under way with the old settings. */
export const startingOver = ({ now }: ReadContext) =>
  ({
    dueAt: now,
    heldUntil: 0,
    claim: null,
    failedRuns: 0,
    problem: null,
  }) satisfies Updateable<Provisioner>;

function stateOf(provisioner: Provisioner | undefined): Provisioning['state'] {
  if (!provisioner) return 'notSetUp';
  if (!provisioner.isEnabled) return 'off';
  if (provisioner.problem) return 'retrying';
  return provisioner.dueAt === null ? 'upToDate' : 'running';
}

export async function presentProvisioning(
  context: ReadContext,
  { id, name }: ApplicationRow,
): Promise<Provisioning> {
  const provisioner = await readProvisioner(context, id);
  const state = stateOf(provisioner);
  const there = context.db
    .selectFrom('provisioned')
    .where('applicationId', '=', id)
    .where('isActive', '=', 1)
    .where('remoteId', 'is not', null);
  return {
    applicationId: id,
    name,
    state,
    url: provisioner?.url ?? null,
    sendsGroups: provisioner?.sendsGroups !== 0,
    people: await countOf(there.where('kind', '=', 'user')),
    groups: await countOf(there.where('kind', '=', 'group')),
    lastRunAt: isoTime(provisioner?.lastRunAt ?? null),
    nextTryAt: state === 'retrying' ? isoTime(provisioner?.dueAt ?? null) : null,
    problem: provisioner?.problem ?? null,
  };
}

export function countFailingProvisioners({ db }: ReadContext): Promise<number> {
  const enabled = db.selectFrom('provisioners').where('isEnabled', '=', 1);
  return countOf(enabled.where('problem', 'is not', null));
}

export const sealedProvisioningTokens = sealedColumn(
  'provisioners',
  'sealedToken',
  ['applicationId'],
  (row) => tokenOwner(row.applicationId),
);
