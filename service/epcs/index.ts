import { paths } from '#contract/platform/core';
import { type AttentionSource, countOf, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import type { Factors } from '#service/sign-in/factors';
import { changeHandlers, countChanges } from './approvals/changes.ts';
import { approvalHandlers } from './approvals/handlers.ts';
import { analysisExport, analysisHandlers, unreadAnalyses } from './evidence/analysis.ts';
import { epcsLogExport, recordHandlers } from './evidence/records.ts';
import { reportExports, reportHandlers } from './evidence/reports.ts';
import { lineHandlers } from './line/handlers.ts';
import { turnHandlers } from './line/turn.ts';
import { witnessHandlers } from './line/witness.ts';
import { rosterExport, rosterHandlers } from './roster/handlers.ts';
import { ruleHandlers } from './rules.ts';
import { setUpHandlers } from './set-up.ts';
import { checkHandlers } from './try-check.ts';

export { analyseFinishedDays } from './evidence/analysis.ts';
export { keepGroupsApart } from './members.ts';
export { importPrescriberFile, rosterJobs } from './roster/import.ts';
export { confirmAsHost, vacateSeats } from './rules.ts';
export { endFirstFactorGrace, followSeatFactors } from './seats/watch.ts';
export { signingCheck } from './signing-check.ts';
export { refuseIfNumbersTaken } from './roster/save.ts';
export {
  followFactorChanges,
  followTokenModel,
  suspendWithAccount,
  watchRegistrations,
} from './watch.ts';

export const epcsExports = [rosterExport, epcsLogExport, analysisExport, ...reportExports];

export const epcsAttention = (factors: Factors): AttentionSource[] => [
  {
    kind: 'epcsChanges',
    permission: 'epcs.approve',
    link: paths.approvals,
    count: (context) => countChanges(context, factors),
  },
  {
    kind: 'epcsAnalyses',
    permission: 'epcs.approve',
    link: paths.epcsEvidence,
    count: (context) => countOf(unreadAnalyses(context)),
  },
  {
    kind: 'epcsSuspensions',
    permission: 'epcs.approve',
    link: paths.approvals,
    count: ({ db }) => countOf(db.selectFrom('suspensions').where('countersigned', 'is', null)),
  },
];

export function epcsHandlers(rules: SignInRules): Handler[] {
  const needingFactors = [
    setUpHandlers,
    ruleHandlers,
    lineHandlers,
    witnessHandlers,
    turnHandlers,
    approvalHandlers,
    changeHandlers,
    rosterHandlers,
  ];
  return [
    ...needingFactors.flatMap((handlers) => handlers(rules.factors)),
    ...checkHandlers(rules),
    ...analysisHandlers,
    ...reportHandlers,
    ...recordHandlers,
  ];
}
