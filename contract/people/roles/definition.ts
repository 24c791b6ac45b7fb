import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    roleAboveYours: [403, 303],
    permissionsAboveYours: [403, 303],
    roleNotFound: [404, 107],
    roleNameTaken: [409, 110],
    roleBuiltIn: [409, 304],
    roleInUse: [409, 315],
  },
  events: {
    roleAdded: { type: 370, touches: ['roles'] },
    roleEdited: {
      type: 371,
      touches: ['users', 'groups', 'roles', 'sessions', 'phones', 'epcs', 'apiKeys'],
    },
    roleDeleted: { type: 372, touches: ['roles'] },
  },
  permissions: {
    'administrators.view': { position: 290, needs: ['users.view'] },
    'administrators.manage': { position: 300, needs: ['users.edit', 'roles.view'] },
    'roles.view': { position: 310 },
    'roles.add': { position: 320 },
    'roles.edit': { position: 330 },
    'roles.delete': { position: 340 },
    'owners.manage': { position: 610 },
  },
  paths: {
    roles: '/dashboard/roles',
    addRole: '/dashboard/addrole',
    role: (id: number | string): string => `/dashboard/roles/${id}`,
  },
  menu: {
    roles: { position: 50, id: 5, section: 'people', permission: 'roles.view' },
  },
  help: { roles: 'help-desk/people.md#roles' },
} as const satisfies Definition;
