import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import type { Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  administratorExport,
  administratorHandlers,
  countUnprotectedAdministrators,
} from './administrators.ts';
import { rulebookChanger } from './change.ts';
import { countryFileHandlers } from './country-file.ts';
import { networkExport, networkHandlers } from './networks.ts';
import { applicationPolicyHandlers } from './policies.ts';
import { ruleExport, ruleHandlers } from './rules.ts';
import { trialHandler } from './trial.ts';
import { workflowExport, workflowHandlers } from './workflows.ts';

export { refuseIfCrowded } from './change.ts';
export { demandProviderOf, domainOf, isBoundToProvider } from './provider-demand.ts';
export { companyPolicy } from './decide.ts';
export { deniedAmong } from './denied.ts';
export { deviceOf } from './device.ts';
export { keepAnOwnerIn } from './owners.ts';
export { leaveAllRules } from './rules.ts';
export { factorLabel } from './workflows.ts';

function policyHandlers(rules: SignInRules): Handler[] {
  const { factors } = rules;
  const change = rulebookChanger(factors);
  return [
    ...networkHandlers(change),
    ...countryFileHandlers(change),
    ...workflowHandlers(change, factors),
    ...applicationPolicyHandlers(change),
    ...ruleHandlers(change),
    ...administratorHandlers(change, factors),
    trialHandler(rules),
  ];
}

export const policiesFeature: Feature = {
  tables: {
    // The order of rules decides, so two lists cannot be merged.
    rulebooks: { rows: 'later', listed: { rules: ['rulebook'] } },
    countryFileParts: 'later',
  },
  start: ({ rules }) => ({
    handlers: policyHandlers(rules),
    exports: [networkExport, workflowExport, ruleExport, administratorExport(rules.factors)],
    attention: [
      {
        position: 50,
        kind: 'unprotectedAdministrators',
        permission: 'policies.edit',
        link: `${paths.policies}?tab=administrators`,
        count: (context) => countUnprotectedAdministrators(context, rules.factors),
      },
    ],
  }),
};
