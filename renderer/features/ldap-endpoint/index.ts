import { Network } from 'lucide-react';
import { deferred } from '../../core/index.ts';
import { kindForm, type KindScreens } from '../applications/index.ts';

export const ldapKind: KindScreens = {
  icon: Network,
  Form: kindForm({ kind: 'ldap', valuesOf: () => ({}), settingsOf: () => ({ kind: 'ldap' }) }),
  Guide: deferred(async () => (await import('./LdapGuide.tsx')).LdapGuide),
};
