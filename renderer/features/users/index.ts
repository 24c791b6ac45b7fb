import { Users } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';
import { userPaths } from './paths.ts';
import type { PersonSections } from './PersonPage.tsx';

export { userPaths, type PersonSections };
export { PersonPicker } from './PersonPicker.tsx';
export { UserDetails } from './UserDetails.tsx';

export function userPages(sections: PersonSections): PageRoute[] {
  const parent = userPaths.list;
  return [
    {
      path: userPaths.list,
      title: t('users.title'),
      permission: 'users.view',
      menu: { section: 'people', icon: Users },
      load: async () => (await import('./UsersPage.tsx')).UsersPage,
    },
    {
      path: userPaths.person(':id'),
      title: t('users.person'),
      permission: 'users.view',
      parent,
      load: async () => (await import('./PersonPage.tsx')).personPageWith(sections),
    },
    {
      path: userPaths.add,
      title: t('users.add'),
      permission: 'users.add',
      parent,
      load: async () => (await import('./UserFormPage.tsx')).AddUserPage,
    },
    {
      path: userPaths.edit(':id'),
      title: t('users.edit'),
      permission: 'users.edit',
      parent,
      load: async () => (await import('./UserFormPage.tsx')).EditUserPage,
    },
  ];
}
