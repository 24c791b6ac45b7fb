import {
  ClipboardCheck,
  FileSearch,
  ListChecks,
  ListOrdered,
  Stethoscope,
  Upload,
  UserPlus,
} from 'lucide-react';
import { paths } from '#contract/platform/core';
import type { Operator } from '#contract/sign-in/sessions';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { epcsPaths } from './paths.ts';

export { PrescribingCard } from './roster/PrescribingCard.tsx';

export const loadTurnScreen = () => import('./own/TurnScreen.tsx');

/** Where someone opens whose EPCS duty is the most of their work here. */
export function homeForDuty({ isEnroller, isPrescriber, permissions }: Operator): string | null {
  if (isEnroller) return paths.line;
  if (permissions.includes('dashboard.view')) return null;
  if (isPrescriber) return paths.ownPrescribing;
  return permissions.includes('epcs.approve') ? paths.approvals : null;
}

const underRoster = { parent: paths.prescribers, permission: 'epcs.enrol' } as const;
const loadForm = () => import('./roster/DetailsPage.tsx');

export const epcsFeature: ConsoleFeature = {
  pages: [
    menuPage('line', ListOrdered, () => import('./line/LinesPage.tsx')),
    {
      path: epcsPaths.desk(':lineId'),
      title: () => t('line.desk'),
      permission: 'epcs.enrol',
      parent: paths.line,
      isFullWindow: true,
      load: () => import('./line/DeskPage.tsx'),
    },
    menuPage('prescribers', Stethoscope, () => import('./roster/RosterPage.tsx')),
    {
      path: paths.prescriber(':id'),
      title: () => t('roster.prescriber'),
      permission: 'epcs.view',
      parent: paths.prescribers,
      load: () => import('./roster/PrescriberPage.tsx'),
    },
    {
      ...underRoster,
      path: epcsPaths.add,
      title: () => t('roster.add'),
      icon: UserPlus,
      load: loadForm,
    },
    { ...underRoster, path: epcsPaths.edit(':id'), title: () => t('roster.edit'), load: loadForm },
    {
      ...underRoster,
      path: epcsPaths.import,
      title: () => t('roster.import.title'),
      icon: Upload,
      load: () => import('./roster/ImportRosterPage.tsx'),
    },
    menuPage('approvals', ClipboardCheck, () => import('./approvals/ApprovalsPage.tsx')),
    menuPage('epcsEvidence', FileSearch, () => import('./evidence/EvidencePage.tsx')),
    menuPage('epcsSetUp', ListChecks, () => import('./set-up/SetUpPage.tsx')),
    {
      path: epcsPaths.rules,
      title: () => t('epcs.rules.title'),
      permission: 'epcs.approve',
      parent: paths.epcsSetUp,
      load: () => import('./set-up/RulesPage.tsx'),
    },
    menuPage('ownPrescribing', Stethoscope, () => import('./own/OwnPrescribingPage.tsx')),
  ],
};
