import { tableOf } from './catalogue.ts';

export const paths = tableOf('paths');

/** Where a browser lands after an outside identity provider. */
export const providerReturnPath = '/providerreturn';

/** Where a browser waits on its way to an application. */
export const signOnPath = (ticket: string): string => `/authenticate/${ticket}`;

export const browserSignOutPath = '/logout';

/** Where a browser is asked which company it wants. The company's host name may follow. */
export const organizationPath = '/organization';

/** Where a newcomer asks for an account. The code of the mailed link follows. */
export const signUpPath = '/signup';

/** The pages that the service gives to browsers and phones. */
export const hostedPaths = [
  '/',
  '/login/:request?',
  `${organizationPath}/:hostName?`,
  `${signUpPath}/:code?`,
  '/confirmidentity/:request?',
  '/forgotpassword',
  '/activation/:code?',
  '/reactivate/:code?',
  '/resetpassword/:code?',
  '/resetpin/:code',
  '/verifyemail/:code?',
  signOnPath(':ticket?'),
  `${browserSignOutPath}/:request?`,
  '/phone',
  '/passkey',
  providerReturnPath,
  paths.signInMethods,
  paths.ownBadge,
  paths.ownSessions,
  paths.ownActivity,
  `${paths.changePassword}/:code?`,
  paths.ownDelegations,
  paths.launcher,
  `${paths.launch}/:request?`,
  `${paths.error}/:request?`,
  paths.landing,
  paths.compactLauncher,
  paths.compactSignIn,
  paths.ownWebApplications,
  paths.ownThickClients,
  paths.ownBridges,
  paths.addOwnApplication,
  paths.editOwnApplication,
  paths.ownApplicationTypes,
  paths.addOwnFromType,
];
