import { merge } from '../../merge.ts';
import accounts from './accounts.json' with { type: 'json' };
import applications from './applications.json' with { type: 'json' };
import backups from './backups.json' with { type: 'json' };
import billing from './billing.json' with { type: 'json' };
import biometrics from './biometrics.json' with { type: 'json' };
import desk from './desk.json' with { type: 'json' };
import devices from './devices.json' with { type: 'json' };
import epcs from './epcs.json' with { type: 'json' };
import directories from './directories.json' with { type: 'json' };
import scim from './scim.json' with { type: 'json' };
import identityProviders from './identity-providers.json' with { type: 'json' };
import launcher from './launcher.json' with { type: 'json' };
import messaging from './messaging.json' with { type: 'json' };
import operations from './operations.json' with { type: 'json' };
import policies from './policies.json' with { type: 'json' };
import signIn from './sign-in.json' with { type: 'json' };
import sso from './sso.json' with { type: 'json' };
import tokens from './tokens.json' with { type: 'json' };
import upkeep from './upkeep.json' with { type: 'json' };

export const consoleWords = merge(
  desk,
  signIn,
  accounts,
  messaging,
  tokens,
  applications,
  sso,
  policies,
  launcher,
  biometrics,
  billing,
  epcs,
  directories,
  devices,
  scim,
  identityProviders,
  backups,
  operations,
  upkeep,
);
