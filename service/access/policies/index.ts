import type { Handler } from '#service/platform/core';
import type { Exportable } from '#service/platform/exports';
import type { SignInRules } from '#service/sign-in/decision';
import type { Factors } from '#service/sign-in/factors';
import { administratorExport, administratorHandlers } from './administrators.ts';
import { rulebookChanger } from './change.ts';
import { countryFileHandlers } from './country-file.ts';
import { networkExport, networkHandlers } from './networks.ts';
import { applicationPolicyHandlers } from './policies.ts';
import { ruleExport, ruleHandlers } from './rules.ts';
import { trialHandler } from './trial.ts';
import { workflowExport, workflowHandlers } from './workflows.ts';

export { refuseIfCrowded } from './change.ts';
export { demandProviderOf, domainOf, isBoundToProvider } from './provider-demand.ts';
export { countUnprotectedAdministrators } from './administrators.ts';
export { companyPolicy } from './decide.ts';
export { deniedAmong } from './denied.ts';
export { deviceOf } from './device.ts';
export { keepAnOwnerIn } from './owners.ts';
export { leaveAllRules } from './rules.ts';
export { factorLabel } from './workflows.ts';

export function policyHandlers(rules: SignInRules): Handler[] {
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

export function policyExports(factors: Factors): Exportable[] {
  return [networkExport, workflowExport, ruleExport, administratorExport(factors)];
}
