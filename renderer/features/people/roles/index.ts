import { ShieldPlus, Tags } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type PageRoute } from '#renderer/core';

export { permissionName } from './PermissionTable.tsx';
export { RoleField } from './RoleField.tsx';

export const rolePages: PageRoute[] = [
  menuPage('roles', Tags, async () => (await import('./RolesPage.tsx')).RolesPage),
  {
    path: paths.addRole,
    title: () => t('roles.add'),
    permission: 'roles.add',
    icon: ShieldPlus,
    parent: paths.roles,
    load: async () => (await import('./RolePage.tsx')).AddRolePage,
  },
  {
    path: paths.role(':id'),
    title: () => t('roles.role'),
    permission: 'roles.view',
    parent: paths.roles,
    load: async () => (await import('./RolePage.tsx')).RolePage,
  },
];
