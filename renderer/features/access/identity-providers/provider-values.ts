import {
  microsoftAuthority,
  providerTypes,
  type IdentityProvider,
  type identityProviders,
  type ProviderKind,
} from '#contract/access/identity-providers';
import type { InputOf } from '#contract/platform/core';

const usualNames = { microsoft: 'Microsoft', google: 'Google', oidc: '', saml: '' };

export function initialValues(kind: ProviderKind, proven: string[], provider?: IdentityProvider) {
  const settings = provider?.settings ?? {};
  return {
    name: provider?.name ?? usualNames[kind],
    domains: provider?.domains ?? proven,
    asksEveryTime: provider?.asksEveryTime ?? true,
    tenantId: settings.tenantId ?? '',
    authority: settings.authority ?? microsoftAuthority,
    issuer: settings.issuer ?? '',
    clientId: settings.clientId ?? '',
    clientSecret: '',
    metadataUrl: settings.metadataUrl ?? '',
    metadata: '',
    fileName: '',
    subjectAttribute: settings.subjectAttribute ?? '',
    addressAttribute: settings.addressAttribute ?? '',
  };
}

export type ProviderValues = ReturnType<typeof initialValues>;

export function connectionFrom(
  kind: ProviderKind,
  values: ProviderValues,
): InputOf<typeof identityProviders.add>['connection'] {
  const { tenantId, authority, issuer, subjectAttribute, addressAttribute } = values;
  const client = { clientId: values.clientId, clientSecret: values.clientSecret || undefined };
  switch (kind) {
    case 'microsoft':
      return { type: providerTypes.microsoft, tenantId, authority, ...client };
    case 'google':
      return { type: providerTypes.google, issuer: issuer || undefined, ...client };
    case 'oidc':
      return { type: providerTypes.oidc, issuer, ...client };
    case 'saml':
      return {
        type: providerTypes.saml,
        metadataUrl: values.metadataUrl || undefined,
        metadata: values.metadata || undefined,
        subjectAttribute,
        addressAttribute,
      };
  }
}
