import type { Migration } from '../core/index.ts';
import { foundation } from './0001-foundation.ts';
import { people } from './0002-people.ts';
import { access } from './0003-access.ts';
import { badges } from './0004-badges.ts';
import { jobs } from './0005-jobs.ts';
import { directory } from './0006-directory.ts';
import { signIn } from './0007-sign-in.ts';
import { messaging } from './0008-messaging.ts';
import { tokens } from './0009-tokens.ts';
import { applications } from './0010-applications.ts';
import { policies } from './0011-policies.ts';
import { secondFactors } from './0012-second-factors.ts';
import { biometrics } from './0013-biometrics.ts';
import { epcs } from './0014-epcs.ts';
import { directories } from './0015-directories.ts';
import { scim } from './0016-scim.ts';
import { identityProviders } from './0017-identity-providers.ts';
import { catalogue } from './0018-catalogue.ts';
import { sso } from './0019-sso.ts';
import { devices } from './0020-devices.ts';
import { launcher } from './0021-launcher.ts';

/** Add to the end. A migration that has been released is never edited. */
export const migrations: Migration[] = [
  { name: '0001-foundation', up: foundation },
  { name: '0002-people', up: people },
  { name: '0003-access', up: access },
  { name: '0004-badges', up: badges },
  { name: '0005-jobs', up: jobs },
  { name: '0006-directory', up: directory },
  { name: '0007-sign-in', up: signIn },
  { name: '0008-messaging', up: messaging },
  { name: '0009-tokens', up: tokens },
  { name: '0010-applications', up: applications },
  { name: '0011-policies', up: policies },
  { name: '0012-second-factors', up: secondFactors },
  { name: '0013-biometrics', up: biometrics },
  { name: '0014-epcs', up: epcs },
  { name: '0015-directories', up: directories },
  { name: '0016-scim', up: scim },
  { name: '0017-identity-providers', up: identityProviders },
  { name: '0018-catalogue', up: catalogue },
  { name: '0019-sso', up: sso },
  { name: '0020-devices', up: devices },
  { name: '0021-launcher', up: launcher },
];
