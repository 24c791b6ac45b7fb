import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

const touches = ['groups'] as const;

export default {
  words: { en },
  errors: {
    groupNotFound: [404, 107],
    groupNameTaken: [409, 110],
  },
  events: {
    groupAdded: { type: 360, touches },
    groupEdited: { type: 361, touches },
    groupDeleted: { type: 362, touches },
    groupJoined: { type: 363, touches },
    groupLeft: { type: 364, touches },
  },
  permissions: {
    'groups.view': {
      position: 250,
      needs: ['users.view'],
      roles: ['applicationManager', 'userManager', 'helpDesk', 'epcsEnroller'],
    },
    'groups.add': { position: 260, roles: ['userManager'] },
    'groups.edit': { position: 270, roles: ['userManager'] },
    'groups.delete': { position: 280, roles: ['userManager'] },
  },
  paths: {
    groups: '/dashboard/groups',
    addGroup: '/dashboard/addgroups',
    group: (id: string): string => `/dashboard/editgroups/${id}`,
  },
  menu: {
    groups: { position: 30, id: 3, section: 'people', permission: 'groups.view' },
  },
  help: { groups: 'help-desk/people.md#groups' },
} as const satisfies Definition;
