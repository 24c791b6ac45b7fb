import { FileKey, Fingerprint, KeySquare } from 'lucide-react';
import { deferred, menuPage, type ConsoleFeature } from '#renderer/core';
import type { Kinds } from '#renderer/features/access/applications';
import { oidcTemplates, samlTemplates } from './templates.ts';

export const ssoKinds: Pick<Kinds, 'oidc' | 'saml'> = {
  oidc: {
    icon: Fingerprint,
    Form: deferred(async () => ({ default: (await import('./OidcForm.tsx')).OidcForm })),
    Guide: deferred(async () => ({ default: (await import('./guides.tsx')).OidcGuide })),
    templates: oidcTemplates,
  },
  saml: {
    icon: FileKey,
    Form: deferred(async () => ({ default: (await import('./SamlForm.tsx')).SamlForm })),
    Guide: deferred(async () => ({ default: (await import('./guides.tsx')).SamlGuide })),
    templates: samlTemplates,
  },
};

export const ssoFeature: ConsoleFeature = {
  pages: [menuPage('signingKeys', KeySquare, () => import('./KeysPage.tsx'))],
};
