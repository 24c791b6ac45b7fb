import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { type AttentionSource, countOf, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import type { Factors } from '#service/sign-in/factors';
import { changeHandlers, countChanges } from './approvals/changes.ts';
import { approvalHandlers } from './approvals/handlers.ts';
import {
  analyseFinishedDays,
  analysisExport,
  analysisHandlers,
  unreadAnalyses,
} from './evidence/analysis.ts';
import { epcsLogExport, recordHandlers } from './evidence/records.ts';
import { reportExports, reportHandlers } from './evidence/reports.ts';
import { lineHandlers } from './line/handlers.ts';
import { turnHandlers } from './line/turn.ts';
import { witnessHandlers } from './line/witness.ts';
import { rosterExport, rosterHandlers } from './roster/handlers.ts';
import { rosterJobs } from './roster/import.ts';
import { ruleHandlers } from './rules.ts';
import { setUpHandlers } from './set-up.ts';
import { checkHandlers } from './try-check.ts';
import { watchRegistrations } from './watch.ts';
import { samplePrescribers } from './sample.ts';

export { keepGroupsApart } from './members.ts';
export { importPrescriberFile } from './roster/import.ts';
export { confirmAsHost, vacateSeats } from './rules.ts';
export { endFirstFactorGrace, followSeatFactors } from './seats/watch.ts';
export { signingCheck } from './signing-check.ts';
export { refuseIfNumbersTaken } from './roster/save.ts';
export { followFactorChanges, followTokenModel, suspendWithAccount } from './watch.ts';

const epcsAttention = (factors: Factors): AttentionSource[] => [
  {
    position: 200,
    kind: 'epcsChanges',
    permission: 'epcs.approve',
    link: paths.approvals,
    count: (context) => countChanges(context, factors),
  },
  {
    position: 201,
    kind: 'epcsAnalyses',
    permission: 'epcs.approve',
    link: paths.epcsEvidence,
    count: (context) => countOf(unreadAnalyses(context)),
  },
  {
    position: 202,
    kind: 'epcsSuspensions',
    permission: 'epcs.approve',
    link: paths.approvals,
    count: ({ db }) => countOf(db.selectFrom('suspensions').where('countersigned', 'is', null)),
  },
];

function epcsHandlers(rules: SignInRules): Handler[] {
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

export const epcsFeature: Feature = {
  tables: {
    lineDesks: 'none',
    // Otherwise one person could undo, by a restore, what it took two to do.
    signers: { rows: 'later', keepsPeople: true },
    prescribers: { rows: 'later', listed: { signing: ['grantedAt'] }, keepsPeople: true },
    rosterStamps: 'counted',
    epcsSettings: 'later',
    approvalLists: 'later',
    suspensions: 'later',
    dailyAnalyses: 'later',
    lineSkips: 'later',
  },
  sample: samplePrescribers,
  start: ({ rules }) => ({
    handlers: epcsHandlers(rules),
    exports: [rosterExport, epcsLogExport, analysisExport, ...reportExports],
    jobKinds: rosterJobs.kinds,
    scheduledTasks: { registrations: watchRegistrations, dailyAnalysis: analyseFinishedDays },
    attention: epcsAttention(rules.factors),
  }),
};
