// Makes one service of the features. A new feature is listed in features.ts, and changes nothing here.
import { companyPolicy } from '#service/access/policies';
import { namedEntryPoint, objectionOfApplication } from '#service/access/sso';
import { signingCheck } from '#service/epcs';
import type { LocatedRuntime, Parts, Shared } from '#service/feature';
import { recoveryPhraseOf, type TableRules } from '#service/hosting/backups';
import { untilPlanExpires } from '#service/hosting/billing';
import { allowingRescue } from '#service/methods/recovery';
import { migrations } from '#service/migrations';
import {
  named,
  serviceAuthenticator,
  storedName,
  type Application,
  type WriteRules,
} from '#service/platform/core';
import { exporting } from '#service/platform/exports';
import { jobHandlers } from '#service/platform/jobs';
import { demandFeature } from '#service/platform/plans';
import { accessDecision, type SignInRules } from '#service/sign-in/decision';
import { removeUnlessLast } from '#service/sign-in/flow';
import { endSessionsAfterReset } from '#service/sign-in/sessions';
import { dashboardHandlers } from '#service/support/dashboard';
import { objectionHere, withDesktopAccess } from '#service/sync/devices';
import { deactivateLeaversWith } from '#service/sync/directories';
import { factors, features, reactions, userExtensions } from './features.ts';

export { factors, userExtensions };

export const writeRules: WriteRules = {
  reactions,
  personalTables: new Set(features.flatMap((each) => each.personalTables ?? []).map(storedName)),
};

export const sealedColumns = features.flatMap((feature) => feature.sealedColumns ?? []);

export const samplers = features.flatMap((feature) => feature.sample ?? []);

export const tableRules = Object.assign({}, ...features.map(({ tables }) => tables)) as TableRules;

deactivateLeaversWith(userExtensions);

const rules: SignInRules = {
  factors,
  decide: accessDecision({
    factors,
    objectionOfApplication,
    policy: untilPlanExpires(allowingRescue(withDesktopAccess(companyPolicy))),
  }),
  objectionHere,
  namedEntryPoint,
};

const shared: Omit<Shared, 'runtime'> = {
  rules,
  users: userExtensions,
  factorExtensions: {
    factors,
    users: userExtensions,
    guardRemoval: (context, user, remove) => removeUnlessLast(context, rules, user, remove),
    afterChange: [endSessionsAfterReset],
  },
  roleHolders: features.flatMap((feature) => feature.roleHolders ?? []),
  ...{ migrations, signingCheck, recoveryPhraseOf },
};

export function compose(runtime: LocatedRuntime): Application {
  const started = features.flatMap(({ start }) => start?.({ ...shared, runtime }) ?? []);
  const all = <Part>(pick: (parts: Parts) => Part[] | undefined): Part[] =>
    started.flatMap((parts) => pick(parts) ?? []);

  const exports = exporting(all((parts) => parts.exports));
  const serviceJobKinds = all((parts) => parts.serviceJobKinds);
  const jobKinds = [exports.kind, ...serviceJobKinds, ...all((parts) => parts.jobKinds)];
  const dashboard = dashboardHandlers({
    factors,
    attention: all((parts) => parts.attention).sort((one, other) => one.position - other.position),
    mobileDevices: all((parts) => parts.mobileDevices),
    endpoints: all((parts) => parts.endpoints),
  });

  return {
    runtime,
    demandFeature,
    jobKinds,
    handlers: [
      ...jobHandlers(jobKinds),
      exports.handler,
      ...dashboard,
      ...all((parts) => parts.handlers),
    ],
    authenticators: [
      serviceAuthenticator(serviceJobKinds),
      ...all((parts) => parts.authenticators),
    ],
    // The first to know a caller decides, and a higher feature knows them more exactly.
    knownCallers: started.toReversed().flatMap((parts) => parts.knownCallers ?? []),
    protocols: all((parts) => parts.protocols),
    scheduledTasks: all((parts) => named(parts.scheduledTasks ?? {})),
    workers: all((parts) => named(parts.workers ?? {})),
  };
}
