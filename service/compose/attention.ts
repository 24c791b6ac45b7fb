import { paths } from '../../contract/core/index.ts';
import { backupAttention } from '../backups/index.ts';
import { countStuckCharges } from '../billing/index.ts';
import { type ClockWatch, type DatabaseLocation } from '../core/index.ts';
import { directoryAttention, type AttentionSource } from '../dashboard/index.ts';
import { countStalledDirectories } from '../directories/index.ts';
import { epcsAttention } from '../epcs/index.ts';
import { countUndelivered } from '../messaging/index.ts';
import { clockAttention, failedTasksAttention } from '../operations/index.ts';
import { countUnprotectedAdministrators } from '../policies/index.ts';
import {
  countFailingProvisioners,
  countLeaversScimTokens,
  countRefusedScimChanges,
} from '../scim/index.ts';
import { countOpenAlerts } from '../security/index.ts';
import { countOwnExpiring, countTheirsExpiring } from '../sso/index.ts';
import { userExtensions } from './people.ts';
import { factors, signInRules } from './sign-in.ts';

export const attentionFor = (location: DatabaseLocation, watch: ClockWatch): AttentionSource[] => [
  clockAttention(watch),
  { kind: 'alerts', permission: 'security.view', link: paths.security, count: countOpenAlerts },
  ...backupAttention(location),
  failedTasksAttention,
  {
    kind: 'unprotectedAdministrators',
    permission: 'policies.edit',
    link: `${paths.policies}?tab=administrators`,
    count: (context) => countUnprotectedAdministrators(context, factors),
  },
  {
    kind: 'undelivered',
    permission: 'audit.view',
    link: `${paths.communications}?state=failed`,
    count: countUndelivered,
  },
  {
    kind: 'stalledDirectories',
    permission: 'directories.sync',
    link: paths.directories,
    count: countStalledDirectories,
  },
  {
    kind: 'scimRefused',
    permission: 'directories.view',
    link: `${paths.scim}?failures=1`,
    count: countRefusedScimChanges,
  },
  {
    kind: 'leaversScimTokens',
    permission: 'directories.view',
    link: paths.scim,
    count: countLeaversScimTokens,
  },
  {
    kind: 'provisioningFailing',
    permission: 'directories.view',
    link: `${paths.scim}?tab=out`,
    count: countFailingProvisioners,
  },
  {
    kind: 'ownCertificate',
    permission: 'applications.edit',
    link: paths.signingKeys,
    count: countOwnExpiring,
  },
  {
    kind: 'applicationCertificates',
    permission: 'applications.edit',
    link: `${paths.applications}?kind=saml`,
    count: countTheirsExpiring,
  },
  {
    kind: 'stuckCharges',
    permission: 'installation.manage',
    link: `${paths.seller}?status=0`,
    count: countStuckCharges,
  },
  ...epcsAttention(factors),
  ...directoryAttention(userExtensions, signInRules.decide),
];
