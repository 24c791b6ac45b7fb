import type { AuditEvent, Refusal } from '#contract/platform/core';
import { scimPath } from '#contract/sync/scim';
import { isoTime, type ReadContext, type WriteContext } from '#service/platform/core';
import type { Resource } from '../standard.ts';
import type { Edited } from './patch.ts';
import type { Found, Search, Selection } from './query.ts';
import type { Attribute } from './schema.ts';
import type { Client } from './tokens.ts';

export interface Call {
  client: Client;
  /** Tells the log of a part of the request that was not applied. */
  note: (text: string) => void;
  /** On a second try, which keeps to the removals: why the whole change was refused at its commit. */
  blockedBy?: Refusal | undefined;
  /** The change can touch no members but these, so the others need not be read. */
  namedMembers?: string[] | undefined;
}

/**
 * Users or groups, as the routes need them. Each change names its subject with `concerns`. It returns
 * a refusal, instead of throwing it, where an alert must be kept.
 */
export interface ResourceKind {
  name: 'User' | 'Group';
  schema: Attribute;
  /** What a refusal is logged as. */
  events: Record<'add' | 'change' | 'remove', AuditEvent>;
  search(context: ReadContext, search: Search): Promise<Found>;
  read(context: ReadContext, id: string, shows: Selection['shows']): Promise<Resource>;
  /** Gives the new id. */
  add(context: WriteContext, resource: Resource, call: Call): Promise<string>;
  change(
    context: WriteContext,
    id: string,
    edit: (before: Resource) => Edited,
    call: Call,
  ): Promise<Refusal | undefined>;
  remove(context: WriteContext, id: string, call: Call): Promise<Refusal | undefined>;
}

type Addressed = Pick<ReadContext, 'address'>;

export const locationOf = ({ address }: Addressed, kind: string, id: string): string =>
  `${address.url}${scimPath}/${kind}s/${id}`;

export function metaOf(
  context: Addressed,
  kind: ResourceKind['name'],
  { id, createdAt }: { id: string; createdAt: number },
  modifiedAt = createdAt,
): Resource {
  return {
    resourceType: kind,
    created: isoTime(createdAt),
    lastModified: isoTime(modifiedAt),
    location: locationOf(context, kind, id),
  };
}
