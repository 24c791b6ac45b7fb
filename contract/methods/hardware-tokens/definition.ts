import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['tokens'] as const;
const roles = ['userManager', 'helpDesk', 'epcsEnroller'] as const;

export default {
  words: { en, es },
  errors: {
    tokenNotFound: [404, 107],
    serialTaken: [409, 110],
    tokenAssigned: [409, 360],
    tokenAlreadyTheirs: [409, 110],
    tokenNotAssigned: [409, 361],
    tokenReportedLost: [409, 362],
    tokenLimit: [409, 363],
    tokenCodeWrong: [422, 364],
    tokenCodesWrong: [422, 364],
    tokenNeedsNoResync: [409, 365],
    tokenTypeNeeded: [422, 370],
    tokenEncodingNeeded: [422, 371],
    tokenPasswordNeeded: [422, 372],
    tokenKeyNeeded: [422, 372],
    tokenPasswordWrong: [422, 373],
    tokenFileAltered: [422, 374],
  },
  events: {
    tokenAdded: { type: 450, touches },
    tokenDeleted: { type: 451, touches },
    tokenReserved: { type: 452, touches },
    tokenReleased: { type: 453, touches },
    tokenLost: { type: 454, touches: ['tokens', 'factors', 'users'] },
    tokenFound: { type: 455, touches },
    tokenResynced: { type: 456, touches },
    tokenImportStarted: { type: 457, touches: [] },
    tokenImportEnded: { type: 458, touches },
    tokenEdited: { type: 459, touches: ['tokens', 'line'] },
  },
  permissions: {
    'tokens.view': { position: 140, needs: ['users.view'], roles },
    'tokens.assign': { position: 150, needs: ['users.resetPassword'], roles },
    'tokens.manage': { position: 160, roles: ['userManager'] },
  },
  paths: {
    tokens: '/dashboard/tokens',
  },
  menu: {
    tokens: { position: 90, id: 13, section: 'desk', permission: 'tokens.view' },
  },
  help: { tokens: 'help-desk/tokens.md' },
} as const satisfies Definition;
