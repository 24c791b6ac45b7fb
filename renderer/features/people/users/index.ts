import { ShieldCheck, UserPlus, Users } from 'lucide-react';
import { paths } from '#contract/platform/core';
import {
  leadsTo,
  menuPage,
  t,
  withProps,
  type ConsoleFeature,
  type PageRoute,
} from '#renderer/core';
import type { PersonExtensions } from './PersonPage.tsx';

export * from './action.tsx';
export { ActOnSomeone } from './ActOnSomeone.tsx';
export { PersonPicker } from './PersonPicker.tsx';
export { userActions } from './user-actions.tsx';
export { UserDetails } from './UserDetails.tsx';
export { UserLine, UserStatus } from './UserLine.tsx';
export * from './UserTable.tsx';
export * from './VerificationFields.tsx';

export function usersFeature(extensions: PersonExtensions): ConsoleFeature {
  const parent = paths.users;
  const pages: PageRoute[] = [
    menuPage(
      'users',
      Users,
      withProps(() => import('./UsersPage.tsx'), extensions),
    ),
    menuPage(
      'administrators',
      ShieldCheck,
      withProps(() => import('./AdministratorsPage.tsx'), extensions),
    ),
    {
      path: paths.person(':id'),
      help: 'help-desk/people.md#the-help-desk',
      title: () => t('users.person'),
      permission: 'users.view',
      isPreloaded: true,
      parent,
      load: withProps(() => import('./PersonPage.tsx'), extensions),
    },
    {
      path: paths.addUser,
      title: () => t('users.add'),
      permission: 'users.add',
      icon: UserPlus,
      parent,
      load: async () => ({ default: (await import('./UserFormPage.tsx')).AddUserPage }),
    },
    {
      path: paths.editUser(':id'),
      title: () => t('users.edit'),
      permission: 'users.edit',
      parent,
      load: withProps(
        async () => ({ default: (await import('./UserFormPage.tsx')).EditUserPage }),
        extensions,
      ),
    },
    // A person's page has their role, groups and directory account. One's own factors have another.
    leadsTo('/dashboard/editadministrator/:id/:tab?', (id, { user }) =>
      id === user.uniqueUserId ? paths.signInMethods + location.search : paths.person(id),
    ),
    leadsTo(
      '/dashboard/users/editadministrator/:id/:tab?',
      (id) => `/dashboard/editadministrator/${id}`,
    ),
    leadsTo('/dashboard/edituserassignment/:id', paths.person),
    leadsTo('/aduserfunction', () => paths.users),
  ];
  return { pages };
}
