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

export const loadTurnScreen = async () => (await import('./own/TurnScreen.tsx')).TurnScreen;

/** Where someone opens whose EPCS duty is the most of their work here. */
export function homeForDuty({ isEnroller, isPrescriber, permissions }: Operator): string | null {
  if (isEnroller) return paths.line;
  if (permissions.includes('dashboard.view')) return null;
  if (isPrescriber) return paths.ownPrescribing;
  return permissions.includes('epcs.approve') ? paths.approvals : null;
}

const underRoster = { parent: paths.prescribers, permission: 'epcs.enrol' } as const;
const loadForm = async () => (await import('./roster/DetailsPage.tsx')).DetailsPage;

export const epcsFeature: ConsoleFeature = {
  pages: [
    menuPage('line', ListOrdered, async () => (await import('./line/LinesPage.tsx')).LinesPage),
    {
      path: epcsPaths.desk(':lineId'),
      title: () => t('line.desk'),
      permission: 'epcs.enrol',
      parent: paths.line,
      isFullWindow: true,
      load: async () => (await import('./line/DeskPage.tsx')).DeskPage,
    },
    menuPage(
      'prescribers',
      Stethoscope,
      async () => (await import('./roster/RosterPage.tsx')).RosterPage,
    ),
    {
      path: paths.prescriber(':id'),
      title: () => t('roster.prescriber'),
      permission: 'epcs.view',
      parent: paths.prescribers,
      load: async () => (await import('./roster/PrescriberPage.tsx')).PrescriberPage,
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
      load: async () => (await import('./roster/ImportRosterPage.tsx')).ImportRosterPage,
    },
    menuPage(
      'approvals',
      ClipboardCheck,
      async () => (await import('./approvals/ApprovalsPage.tsx')).ApprovalsPage,
    ),
    menuPage(
      'epcsEvidence',
      FileSearch,
      async () => (await import('./evidence/EvidencePage.tsx')).EvidencePage,
    ),
    menuPage(
      'epcsSetUp',
      ListChecks,
      async () => (await import('./set-up/SetUpPage.tsx')).SetUpPage,
    ),
    {
      path: epcsPaths.rules,
      title: () => t('epcs.rules.title'),
      permission: 'epcs.approve',
      parent: paths.epcsSetUp,
      load: async () => (await import('./set-up/RulesPage.tsx')).RulesPage,
    },
    menuPage(
      'ownPrescribing',
      Stethoscope,
      async () => (await import('./own/OwnPrescribingPage.tsx')).OwnPrescribingPage,
    ),
  ],
};
