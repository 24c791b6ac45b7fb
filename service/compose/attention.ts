import { paths } from '#contract/platform/core';
import { countUnprotectedAdministrators } from '#service/access/policies';
import { countOwnExpiring, countTheirsExpiring } from '#service/access/sso';
import { epcsAttention } from '#service/epcs';
import { backupAttention } from '#service/hosting/backups';
import { countStuckCharges } from '#service/hosting/billing';
import { countUndelivered } from '#service/people/messaging';
import {
  type AttentionSource,
  type ClockWatch,
  type DatabaseLocation,
} from '#service/platform/core';
import { clockAttention, failedTasksAttention } from '#service/platform/server';
import { countOpenAlerts } from '#service/sign-in/alerts';
import { directoryAttention } from '#service/support/dashboard';
import { countStalledDirectories } from '#service/sync/directories';
import {
  countFailingProvisioners,
  countLeaversScimTokens,
  countRefusedScimChanges,
} from '#service/sync/scim';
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
