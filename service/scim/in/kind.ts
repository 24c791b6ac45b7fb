import type { AuditEvent } from '../../../contract/core/index.ts';
import { scimPath } from '../../../contract/scim/index.ts';
import { isoTime, type ReadContext, type WriteContext } from '../../core/index.ts';
import type { Resource } from '../standard.ts';
import type { Found, Search, Selection } from './query.ts';
import type { Attribute } from './schema.ts';
import type { Client } from './tokens.ts';

/** Users or groups, as the routes need them. Each change names its subject with `concerns`. */
export interface ResourceKind {
  name: 'User' | 'Group';
  schema: Attribute;
  /** What a refusal is logged as. */
  events: Record<'add' | 'change' | 'remove', AuditEvent>;
  search(context: ReadContext, search: Search): Promise<Found>;
  read(context: ReadContext, id: string, shows: Selection['shows']): Promise<Resource>;
  /** Gives the new id. */
  add(context: WriteContext, resource: Resource): Promise<string>;
  change(
    context: WriteContext,
    id: string,
    edit: (before: Resource) => Resource,
    client: Client,
  ): Promise<void>;
  remove(context: WriteContext, id: string, client: Client): Promise<void>;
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
