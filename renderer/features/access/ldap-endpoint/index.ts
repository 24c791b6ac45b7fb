import { Network } from 'lucide-react';
import { deferred } from '#renderer/core';
import { kindForm, type KindScreens } from '#renderer/features/access/applications';

export const ldapKind: KindScreens = {
  icon: Network,
  Form: kindForm({ kind: 'ldap', valuesOf: () => ({}), settingsOf: () => ({ kind: 'ldap' }) }),
  Guide: deferred(() => import('./LdapGuide.tsx')),
};
