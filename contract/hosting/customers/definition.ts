import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['accounts'] as const;

export default {
  words: { en, es },
  errors: {
    customerNotFound: [404, 107],
    customerInactive: [409, 751],
    customerDeleted: [409, 752],
    customerNameDiffers: [422, 753],
    customerRestoreExpired: [410, 754],
    mspNotFound: [404, 107],
    mspHasCustomers: [409, 755],
    mspUnderMsp: [422, 756],
    ownerHasArrived: [409, 757],
    notWhileSwitched: [403, 760],
    switchEnded: [403, 761],
    nothingToManage: [403, 762],
    signUpClosed: [403, 770],
    signUpLimit: [429, 771],
    signUpUsedLately: [409, 772],
    needsMainAddress: [409, 780],
  },
  events: {
    customerCreated: { type: 850, touches },
    customerActivated: { type: 851, touches },
    customerDeactivated: { type: 852, touches },
    customerDeleted: { type: 853, touches },
    customerRestored: { type: 854, touches },
    customerErased: { type: 855, touches },
    customerChanged: { type: 856, touches },
    ownerInvited: { type: 857, touches },
    switchedIn: { type: 860, touches: [] },
    switchedOut: { type: 861, touches: [] },
    signUpChanged: { type: 870, touches: ['signUp'] },
    signUpRequested: { type: 871, touches: [] },
  },
  permissions: {
    'accounts.switch': { position: 620 },
    'accounts.manage': { position: 630, needs: ['accounts.switch'] },
  },
  paths: {
    accounts: '/dashboard/company',
    mspReport: '/dashboard/mspreport',
  },
  menu: {
    accounts: { position: 370, id: 50, section: 'customers', permission: 'accounts.switch' },
    mspReport: { position: 380, id: 45, section: 'customers', permission: 'accounts.manage' },
  },
  help: {
    accounts: 'administration/accounts.md',
    mspReport: 'administration/accounts.md#the-msp-report',
  },
} as const satisfies Definition;
