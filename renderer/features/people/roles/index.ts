import { ShieldPlus, Tags } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';

export { permissionName } from './PermissionTable.tsx';
export { RoleField } from './RoleField.tsx';

export const rolesFeature: ConsoleFeature = {
  pages: [
    menuPage('roles', Tags, () => import('./RolesPage.tsx')),
    {
      path: paths.addRole,
      help: 'help-desk/people.md#custom-roles',
      title: () => t('roles.add'),
      permission: 'roles.add',
      icon: ShieldPlus,
      parent: paths.roles,
      load: async () => ({ default: (await import('./RolePage.tsx')).AddRolePage }),
    },
    {
      path: paths.role(':id'),
      help: 'help-desk/people.md#custom-roles',
      title: () => t('roles.role'),
      permission: 'roles.view',
      parent: paths.roles,
      load: async () => ({ default: (await import('./RolePage.tsx')).RolePage }),
    },
  ],
};
