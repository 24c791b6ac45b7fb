import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['directories', 'users', 'sessions', 'factors'] as const;

export default {
  words: { en, es },
  errors: {
    directoryNotFound: [404, 107],
    runNotFound: [404, 107],
    directoryNameTaken: [409, 110],
    tooManyDirectories: [409, 311],
    directoryKindFixed: [422, 454],
    directoryAboveYours: [403, 455],
    roleNotMappable: [422, 456],
    directoryPaused: [409, 457],
    syncRunning: [409, 458],
    runNotHeld: [409, 459],
    directoryCredentials: [502, 460],
    directoryConsent: [502, 461],
    directoryRefused: [502, 462],
    directoryBusy: [502, 463],
    directoryAnswerOdd: [502, 464],
    directoryTooLarge: [502, 465],
    directorySizeLimit: [502, 465],
    directoryHasNoIds: [502, 466],
    baseNotFound: [502, 467],
    notInDirectory: [404, 468],
    notInScope: [409, 469],
    directoryFunctionsOff: [403, 470],
    directoryDown: [503, 471],
    lockedInDirectory: [403, 472],
    disabledInDirectory: [403, 473],
    expiredInDirectory: [403, 474],
    privilegedInDirectory: [403, 475],
    staysInactive: [409, 476],
    notAddedAgain: [409, 477],
    nearDirectoryLock: [403, 478],
    notGivenBack: [409, 479],
  },
  events: {
    directorySaved: { type: 570, touches },
    directoryRemoved: { type: 571, touches },
    directoryTested: { type: 572, touches: [] },
    syncStarted: { type: 573, touches: ['directories'] },
    syncEnded: { type: 574, touches: ['directories'] },
    syncHeld: { type: 575, touches: ['directories'] },
    syncPreviewed: { type: 576, touches: ['directories'] },
    accountLinked: { type: 577, touches },
    directoryAccountChanged: { type: 578, touches },
  },
  permissions: {
    'directories.view': { position: 440, needs: ['groups.view'], roles: ['userManager'] },
    'directories.sync': { position: 450, roles: ['userManager'] },
    'directories.manage': {
      position: 460,
      needs: [
        'directories.sync',
        'users.add',
        'users.edit',
        'users.deactivate',
        'users.resetPassword',
        'groups.add',
        'groups.edit',
      ],
    },
  },
  paths: {
    directories: '/dashboard/directories',
    directory: (id: string): string => `/dashboard/directories/${id}`,
  },
  menu: {
    directories: {
      position: 240,
      id: 31,
      section: 'connections',
      permission: 'directories.view',
      planFeature: 'directories',
    },
  },
  help: { directories: 'integration/directories.md' },
} as const satisfies Definition;
