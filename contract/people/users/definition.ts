import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['users', 'groups', 'roles', 'sessions', 'phones', 'epcs', 'apiKeys'] as const;
const roles = ['userManager', 'helpDesk', 'epcsEnroller'] as const;

export default {
  words: { en, es },
  errors: {
    accountAboveYours: [403, 303],
    lastOwner: [409, 304],
    ownAccount: [409, 304],
    verificationNeeded: [422, 313],
    userNotFound: [404, 103],
    userNameTaken: [409, 110],
    emailTaken: [409, 110],
    userInactive: [409, 104],
    userDeleted: [409, 104],
    restoreExpired: [410, 314],
    isAdministrator: [409, 118],
    accountLocked: [403, 106],
    accountInactive: [403, 104],
    fieldOwnedElsewhere: [409, 452],
    passwordElsewhere: [409, 453],
  },
  events: {
    userAdded: { type: 3, touches },
    userEdited: { type: 4, touches },
    accountLocked: { type: 312, touches },
    accountUnlocked: { type: 313, touches: [...touches, 'security'] },
    userActivated: { type: 350, touches },
    userDeactivated: { type: 351, touches },
    userDeleted: { type: 352, touches },
    userRestored: { type: 353, touches },
    userOffboarded: { type: 354, touches: [...touches, 'badges', 'factors', 'line', 'biometrics'] },
    userErased: { type: 355, touches },
    roleGiven: { type: 356, touches },
  },
  permissions: {
    'users.view': {
      position: 20,
      roles: ['applicationManager', 'userManager', 'helpDesk', 'epcsEnroller'],
    },
    'users.add': { position: 30, roles },
    'users.edit': { position: 40, roles },
    'users.delete': { position: 50, roles: ['userManager'] },
    'users.deactivate': { position: 60, roles: ['userManager'] },
    'users.lock': { position: 70, roles: ['userManager', 'helpDesk'] },
    'users.resetPassword': { position: 80, roles },
    'users.endSessions': { position: 90, roles: ['userManager', 'helpDesk'] },
    'users.import': { position: 100, needs: ['users.add', 'users.edit'], roles: ['userManager'] },
  },
  paths: {
    users: '/dashboard/users',
    addUser: '/dashboard/adduser',
    person: (id: string): string => `/dashboard/users/${id}`,
    editUser: (id: string): string => `/dashboard/edituser/${id}`,
    administrators: '/dashboard/administrators',
  },
  menu: {
    users: { position: 20, id: 2, section: 'people', permission: 'users.view' },
    administrators: { position: 40, id: 4, section: 'people', permission: 'administrators.view' },
  },
  help: {
    users: 'help-desk/people.md#the-users-list',
    administrators: 'help-desk/people.md#administrators',
  },
} as const satisfies Definition;
