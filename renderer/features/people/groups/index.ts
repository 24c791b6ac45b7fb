import { FolderPlus, UsersRound } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';

export { GroupField } from './GroupField.tsx';
export { GroupPicker } from './GroupPicker.tsx';
export { addToGroup, GroupsCard } from './membership.tsx';

export const groupsFeature: ConsoleFeature = {
  pages: [
    menuPage('groups', UsersRound, () => import('./GroupsPage.tsx')),
    {
      path: paths.addGroup,
      title: () => t('groups.add'),
      permission: 'groups.add',
      icon: FolderPlus,
      parent: paths.groups,
      load: () => import('./GroupForm.tsx'),
    },
    {
      path: paths.group(':id'),
      title: () => t('groups.group'),
      permission: 'groups.view',
      parent: paths.groups,
      load: () => import('./GroupPage.tsx'),
    },
  ],
};
