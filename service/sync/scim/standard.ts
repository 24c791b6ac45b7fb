// The names that RFC 7643 and RFC 7644 give, for both directions.

export const urns = {
  user: 'urn:ietf:params:scim:schemas:core:2.0:User',
  group: 'urn:ietf:params:scim:schemas:core:2.0:Group',
  enterprise: 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User',
  list: 'urn:ietf:params:scim:api:messages:2.0:ListResponse',
  patch: 'urn:ietf:params:scim:api:messages:2.0:PatchOp',
  error: 'urn:ietf:params:scim:api:messages:2.0:Error',
} as const;

export const mediaType = 'application/scim+json';

export type Resource = Record<string, unknown>;

export const isResource = (value: unknown): value is Resource =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const partOf = (value: unknown): Resource => (isResource(value) ? value : {});

export const textOf = (value: unknown): string | null => (typeof value === 'string' ? value : null);

/** No value, one value or several, as a list. */
export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

/** SCIM's names are the same in any case. */
export function memberOf(resource: Resource, name: string): unknown {
  const wanted = name.toLowerCase();
  return Object.entries(resource).find(([key]) => key.toLowerCase() === wanted)?.[1];
}
