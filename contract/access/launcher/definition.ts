import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['launcher'] as const;

export default {
  words: { en, es },
  errors: {
    launchNotAssigned: [403, 660],
    launchNeedsConsole: [403, 661],
    launchNeedsStation: [403, 662],
    launchProgramNotAllowed: [403, 663],
    launchClientNotAllowed: [403, 664],
    launchUserNameUnfit: [422, 665],
    launchProgramFailed: [500, 666],
    launchSiteUnreachable: [502, 667],
    vaultEmpty: [409, 670],
    vaultEmptyForDelegator: [409, 671],
    vaultOriginChanged: [409, 672],
    vaultNameTaken: [409, 110],
    vaultLimit: [409, 673],
    vaultWithheld: [403, 674],
    vaultWithheldForDelegator: [403, 675],
  },
  events: {
    credentialStored: { type: 760, touches },
    credentialForgotten: { type: 761, touches },
    ownApplicationSaved: { type: 762, touches },
    ownApplicationDeleted: { type: 763, touches },
  },
  paths: {
    launcher: '/dashboard/userapplications',
    launch: '/launchapplications',
    landing: '/landing',
    compactLauncher: '/pluginapplications',
    compactSignIn: '/pluginlogin',
    ownWebApplications: '/userwebapplication',
    ownThickClients: '/userthickclientapplications',
    ownBridges: '/managebridgeapplication',
    addOwnApplication: '/addwebapplication',
    editOwnApplication: '/editwebapplication',
    ownApplicationTypes: '/webapplicationtypes',
    addOwnFromType: '/AddWebDir',
  },
  menu: {
    launcher: { position: 400, id: 40, section: null, isForEndUsers: true },
  },
  help: { launcher: 'help-desk/launcher.md#my-applications' },
} as const satisfies Definition;
