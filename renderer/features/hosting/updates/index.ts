import { Info } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { deferred, t, type ConsoleFeature, type PageRoute } from '#renderer/core';

export const aboutPage: PageRoute = {
  path: paths.about,
  help: 'operations/installing.md#about-this-console',
  title: () => t('about.title'),
  icon: Info,
  keywords: t('about.keywords'),
  isOfferedTo: ({ permissions }) => permissions.length > 0,
  load: () => import('./AboutPage.tsx'),
};

export const UpdateOffer = deferred(() => import('./UpdateOffer.tsx'));

export const SupportOnFailure = deferred(() => import('./SupportOnFailure.tsx'));

export const updatesFeature: ConsoleFeature = { pages: [aboutPage] };
