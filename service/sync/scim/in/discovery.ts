// RFC 7644, section 4: what a client may ask about the service before it uses it.
import { refusal } from '#contract/platform/core';
import { scimPath } from '#contract/sync/scim';
import type { ReadContext } from '#service/platform/core';
import { urns, type Resource } from '../standard.ts';
import { listResponse } from './query.ts';
import { enterpriseAttributes, groupAttributes, userAttributes, type Attribute } from './schema.ts';
import { limits } from './values.ts';

function described({ subAttributes, ...attribute }: Attribute): Resource {
  return {
    multiValued: false,
    required: false,
    caseExact: false,
    mutability: 'readWrite',
    returned: 'default',
    uniqueness: 'none',
    ...attribute,
    subAttributes: subAttributes?.map(described),
  };
}

const schema = (id: string, name: string, description: string, attributes: Attribute[]) => ({
  id,
  name,
  description,
  attributes: attributes.map(described),
});

const catalogues: Record<'Schema' | 'ResourceType', (Resource & { id: string })[]> = {
  Schema: [
    schema(urns.user, 'User', 'A person', userAttributes),
    schema(urns.enterprise, 'EnterpriseUser', 'Where a person works', enterpriseAttributes),
    schema(urns.group, 'Group', 'A group of people', groupAttributes),
  ],
  ResourceType: [
    {
      id: 'User',
      name: 'User',
      endpoint: '/Users',
      schema: urns.user,
      schemaExtensions: [{ schema: urns.enterprise, required: false }],
    },
    { id: 'Group', name: 'Group', endpoint: '/Groups', schema: urns.group },
  ],
};

function published({ address }: ReadContext, resourceType: string, path: string, body: Resource) {
  return {
    schemas: [`urn:ietf:params:scim:schemas:core:2.0:${resourceType}`],
    ...body,
    meta: { resourceType, location: `${address.url}${scimPath}/${path}` },
  };
}

/** All of a catalogue, or the entry with this id. */
export function catalogue(
  context: ReadContext,
  kind: keyof typeof catalogues,
  id: string,
): Resource {
  const resources = catalogues[kind]
    .filter((entry) => !id || entry.id.toLowerCase() === id)
    .map((entry) => published(context, kind, `${kind}s/${entry.id}`, entry));
  if (!resources[0]) throw refusal('unknownRoute');
  return id ? resources[0] : listResponse({ total: resources.length, resources });
}

export const configuration = (context: ReadContext): Resource =>
  published(context, 'ServiceProviderConfig', 'ServiceProviderConfig', {
    patch: { supported: true },
    filter: { supported: true, maxResults: limits.page },
    bulk: { supported: false, maxOperations: 0, maxPayloadSize: 0 },
    changePassword: { supported: false },
    sort: { supported: false },
    etag: { supported: false },
    authenticationSchemes: [
      {
        type: 'oauthbearertoken',
        name: 'Bearer token',
        description: 'A token from the SCIM 2.0 page, or from lanyard api-key create --scim',
        primary: true,
      },
    ],
  });
